// The script of a worker that runs the package's own WebAssembly.
import { serve } from "./serve.js";
import { tasks } from "./tasks.js";

serve(tasks);
