// The script of a worker that holds a model.
import { serve } from "../worker/serve.js";
import { tasks } from "./tasks.js";

serve(tasks);
