// From the paths that were typed to every file under them.
import { lstat, readdir, stat } from "node:fs/promises";
import { sep } from "node:path";
import { isLitter } from "../../files/names.js";
import { causeOf } from "../disk.js";
import { type Row, unopened } from "./row.js";

export interface DiskFile {
  name: string;
  /** As bytes, since a file's name need not be UTF-8. */
  path: Buffer;
  size: number;
}

const byName = new Intl.Collator("en", { numeric: true }).compare;

/** Yields each file in the order of its name, or the row that says why it cannot be read. `seen` holds the folders listed so far. */
export async function* walk(path: Buffer, seen: Map<string, string>): AsyncGenerator<DiskFile | Row> {
  const name = path.toString();
  if (isLitter(name))
    return yield unopened(name, "This is a system or temporary file. Name the document itself.");
  let children: Buffer[];
  try {
    const stats = await stat(path, { bigint: true });
    if (stats.isFile()) return yield { name, path, size: Number(stats.size) };
    if (!stats.isDirectory()) {
      return yield unopened(
        name,
        "This is a pipe, socket or device. To check a stream, pipe it in and name it as -.",
      );
    }
    const identity = `${stats.dev}:${stats.ino}`;
    if (stats.ino && seen.has(identity)) {
      return yield unopened(
        name,
        `This is the same folder as ${seen.get(identity)}. Its files are listed there.`,
      );
    }
    seen.set(identity, name);
    children = await readdir(path, { encoding: "buffer" });
  } catch (error) {
    const isDangling =
      (error as NodeJS.ErrnoException).code === "ENOENT" && (await lstat(path).catch(() => false));
    return yield unopened(
      name,
      isDangling ? "This link leads to nothing. Name the file itself." : causeOf(error),
    );
  }

  const prefix = name.endsWith(sep) ? path : Buffer.concat([path, Buffer.from(sep)]);
  const kept = children
    .map((bytes) => ({ bytes, text: bytes.toString() }))
    .filter(({ text }) => !isLitter(text));
  if (kept.length === 0)
    yield unopened(name, "This folder is empty. Check that the work was copied into it.");
  kept.sort((a, b) => byName(a.text, b.text) || Buffer.compare(a.bytes, b.bytes));
  for (const { bytes } of kept) yield* walk(Buffer.concat([prefix, bytes]), seen);
}
