// Reads .docx and .odt. These are zips, so the same script also opens class downloads.
import { strToU8, zipSync } from "fflate";
import {
  listSubmissions,
  readerOf,
  readOfficeBlocks,
  type ResultRow,
  type Submission,
  toCsv,
} from "pivotmark/files";
import type { Call } from "../../../js/worker/protocol.js";
import { serve } from "../../../js/worker/serve.js";
import type { Upload } from "../uploads.js";

let latest: { id: number; submissions: Submission[] } | undefined;

async function submissionsOf({ id, path, file }: Upload): Promise<Submission[]> {
  if (latest?.id !== id) {
    const submissions: Submission[] = [];
    const input = { name: path, size: file.size, slice: file.slice.bind(file) };
    for await (const submission of listSubmissions([input])) submissions.push(submission);
    latest = { id, submissions };
  }
  return latest.submissions;
}

const archiveTasks = {
  async list(upload: Upload) {
    return (await submissionsOf(upload)).map(({ name, student, code, reason }) => ({
      name,
      student,
      code,
      reason,
    }));
  },

  async unpack(this: Call, upload: Upload, index: number) {
    const submission = (await submissionsOf(upload))[index]!;
    const bytes = await submission.bytes!();
    this.move(bytes);
    return { bytes, reader: readerOf(submission.name, bytes) };
  },

  csv: (rows: ResultRow[]) => toCsv(rows),

  zip: (files: [name: string, text: string][]) =>
    zipSync(Object.fromEntries(files.map(([name, text]) => [name, strToU8(text)]))),
};

export type ArchiveTasks = typeof archiveTasks;

serve({ ...archiveTasks, read: readOfficeBlocks });
