// A result file's name is made from a path and a student's name, which anyone may have chosen.

/** Leaves room for a number and ".result.html" within the 255 bytes that file systems allow. */
const LONGEST_STEM_BYTES = 180;
/** Windows takes these for devices, whatever follows a dot. */
const DEVICE = /^(con|prn|aux|nul|com\p{N}|lpt\p{N})(?=\.|$)/iu;

function stemOf(name: string, student: string | undefined): string {
  const file = name.split(/[/\\]/).at(-1)!;
  const isNamed = !student || file.toLowerCase().includes(student.toLowerCase());
  const safe = (isNamed ? file : `${student} ${file}`)
    .normalize()
    .replace(/[^\p{L}\p{M}\p{N}._-]+/gu, "-")
    .replace(/^[.-]+/, "")
    .replace(DEVICE, "$1_");
  const { read } = new TextEncoder().encodeInto(safe, new Uint8Array(LONGEST_STEM_BYTES));
  return safe.slice(0, read) || "document";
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
    const stem = stemOf(name, student);
    let [copy, fileName] = [copies.get(stem) ?? 1, `${stem}.result.html`];
    while (used.has(keyOf(fileName))) fileName = `${stem}-${++copy}.result.html`;
    copies.set(stem, copy);
    used.add(keyOf(fileName));
    return fileName;
  };
}
