// The folder of `--results`.
import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { resultFileNamer } from "../../result/file-names.js";
import { diskError } from "../disk.js";
import type { Row } from "./row.js";

/** Saves a row's result file, and gives its path. */
export type SaveResult = (row: Row, html: string) => Promise<string>;

/** Makes the folder if need be. A file that is already there stays, and the new one gets a number. */
export async function openResults(folder: string): Promise<SaveResult> {
  const refuse = (error: NodeJS.ErrnoException): never => {
    throw diskError("use the results folder", folder, error.code === "EEXIST" ? { code: "ENOTDIR" } : error);
  };
  await mkdir(folder, { recursive: true }).catch(refuse);
  const nameOf = resultFileNamer(await readdir(folder).catch(refuse));
  return async function save(row, html) {
    const path = join(folder, nameOf({ name: row.shortName ?? row.name, student: row.student }));
    try {
      await writeFile(path, html, { flag: "wx" });
      return path;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "EEXIST") return save(row, html);
      await rm(path, { force: true }).catch(() => {});
      throw diskError("write", path, error);
    }
  };
}
