import { readPdfBlocks, withPdfUnpackLimit } from "pivotmark/files";
import { serve } from "../../../js/worker/serve.js";

serve({ read: (name: string, bytes: Uint8Array) => withPdfUnpackLimit(() => readPdfBlocks(name, bytes)) });
