import { readPdfDocument, withPdfUnpackLimit } from "pivotmark/files";
import { readTasks, serve } from "./serve.js";

serve(readTasks((name, bytes) => withPdfUnpackLimit(() => readPdfDocument(name, bytes))));
