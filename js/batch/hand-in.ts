import type { Document } from "../document.js";
import { PivotmarkError } from "../error.js";
import { openDocument } from "../files/document.js";
import { withPdfUnpackLimit } from "../files/pdf/unpack-limit.js";
import { readerOf } from "../files/read-blocks.js";
import { isResultFile } from "../result/envelope.js";

const IS_RESULT = "This is a Pivotmark result file, and no hand-in. To verify it, run pivotmark verify.";

/** Reads a file in a pool's worker, where a reader that hangs can be stopped. */
export async function readHandIn(name: string, bytes: Uint8Array): Promise<Document> {
  if (isResultFile(bytes)) throw new PivotmarkError("result-file", IS_RESULT);
  const readIt = (): Promise<Document> => openDocument(name, bytes);
  return readerOf(name, bytes) === "pdf" ? withPdfUnpackLimit(readIt) : readIt();
}
