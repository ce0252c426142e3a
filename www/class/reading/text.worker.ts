import { readTextDocument } from "pivotmark/files";
import { readTasks, serve } from "./serve.js";

serve(readTasks(readTextDocument));
