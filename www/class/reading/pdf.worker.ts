import { readPdfDocument, withPdfUnpackLimit } from "pivotmark/files";
import { serve } from "../../../js/worker/serve.js";
import { readTasks } from "./read-tasks.js";

serve(readTasks((name, bytes) => withPdfUnpackLimit(() => readPdfDocument(name, bytes))));
