// A result file's name is made from a path and a student's name, which anyone may have chosen.

/** Leaves room for a number and ".result.html" within the 255 bytes that file systems allow. */
const LONGEST_STEM_BYTES = 180;
/** Windows takes these for devices, whatever follows a dot. */
const DEVICE = /^(con|prn|aux|nul|com\p{N}|lpt\p{N})(?=\.|$)/iu;

/** The student and the file's own name or, with no student, the path, whose folders may be all that tells files apart. */
function titleOf(name: string, student: string | undefined): string {
  if (!student) return name;
  const file = name.split(/[/\\]/).at(-1)!;
  return file.toLowerCase().includes(student.toLowerCase()) ? file : `${student} ${file}`;
}

/** The start and the end of a long name, since either may be the part that differs. */
function shortened(name: string): string {
  const bytes = new TextEncoder().encode(name);
  if (bytes.length <= LONGEST_STEM_BYTES) return name;
  const halves = [bytes.subarray(0, LONGEST_STEM_BYTES / 2), bytes.subarray(-LONGEST_STEM_BYTES / 2)];
  return halves.map((half) => new TextDecoder().decode(half)).join(" ");
}

function stemOf(title: string): string {
  const safe = shortened(title.normalize()).replace(/[^\p{L}\p{M}\p{N}._-]+/gu, "-");
  return safe.replace(/^[.-]+/, "").replace(DEVICE, "$1_") || "document";
}

/**
 * Gives each work a file name that is safe on every system, such as "Ana-Ruiz-essay.docx.result.html". It never gives
 * one twice, or one of `taken`, whatever the case of the letters.
 */
export function resultFileNamer(
  taken: Iterable<string> = [],
): (work: { name: string; student?: string | undefined }) => string {
  const keyOf = (fileName: string): string => fileName.normalize().toUpperCase();
  const used = new Set(Array.from(taken, keyOf));
  const copies = new Map<string, number>();
  return ({ name, student }) => {
    const stem = stemOf(titleOf(name, student));
    let [copy, fileName] = [copies.get(stem) ?? 1, `${stem}.result.html`];
    while (used.has(keyOf(fileName))) fileName = `${stem}-${++copy}.result.html`;
    copies.set(stem, copy);
    used.add(keyOf(fileName));
    return fileName;
  };
}
