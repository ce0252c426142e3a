import { readTextDocument } from "pivotmark/files";
import { serve } from "../../../js/worker/serve.js";
import { readTasks } from "./read-tasks.js";

serve(readTasks(readTextDocument));
