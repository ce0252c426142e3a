// What can only be told from all of a listing's paths together.
import { extensionOf } from "./file-types.js";
import { brightspaceFolderOf, identityOf, segmentsOf } from "./names.js";

/** Learns a listing's paths, each if it can before any is named. */
export class Roster {
  readonly #idsByName = new Map<string, Set<string | undefined>>();
  readonly #students = new Map<string, string>();
  readonly #brightspaceFolders = new Set<string | undefined>();

  learn(path: string): void {
    const { name, id } = identityOf(path) ?? {};
    if (name) this.#idsByName.set(name, (this.#idsByName.get(name) ?? new Set<string | undefined>()).add(id));
    this.#brightspaceFolders.add(brightspaceFolderOf(path));
  }

  /** The student's name, with the platform's id if another student has that name too. It never changes. */
  studentOf(path: string): string | undefined {
    const { name, id } = identityOf(path) ?? {};
    if (!name) return undefined;
    const key = `${name}/${id}`;
    const isShared = id && (this.#idsByName.get(name)?.size ?? 0) > 1;
    if (!this.#students.has(key)) this.#students.set(key, isShared ? `${name} (${id})` : name);
    return this.#students.get(key);
  }

  /** Whether this is the page on which Brightspace lists a download. */
  isListing(path: string): boolean {
    const segments = segmentsOf(path);
    return segments.pop() === "index.html" && this.#brightspaceFolders.has(segments.join("/"));
  }
}

/**
 * What to call each submission of a class: its student or, where no platform names one, its path without
 * the folders that all share. Only the files of one student have the same label.
 */
export function labelSubmissions(submissions: readonly { name: string }[]): string[] {
  const roster = new Roster();
  for (const { name } of submissions) roster.learn(name);
  const paths = submissions.map(({ name }) => segmentsOf(name));
  const isShared = (depth: number): boolean =>
    paths.every((path) => depth < path.length - 1 && path[depth] === paths[0]?.[depth]);
  let shared = 0;
  while (paths.length > 0 && isShared(shared)) shared++;
  const unique = uniqueNamer();
  return submissions.map(
    ({ name }, at) => roster.studentOf(name) ?? unique(paths[at]!.slice(shared).join("/")),
  );
}

/** Gives a second "essay.docx" the name "essay (2).docx". */
export function uniqueNamer(): (name: string) => string {
  const copies = new Map<string, number>();
  return (name) => {
    const stemLength = name.length - extensionOf(name).length;
    let unique = name;
    let copy = copies.get(name) ?? 1;
    while (copies.has(unique)) unique = `${name.slice(0, stemLength)} (${++copy})${name.slice(stemLength)}`;
    copies.set(unique, 1).set(name, copy);
    return unique;
  };
}
