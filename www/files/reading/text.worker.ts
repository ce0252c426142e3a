import { readTextBlocks } from "pivotmark/files";
import { serve } from "../../../js/worker/serve.js";

serve({ read: readTextBlocks });
