import { group } from "../command.js";
import { importCommand, newCommand } from "./draft.js";
import { formatsCommand } from "./formats.js";
import { proveCommand } from "./prove.js";
import { saveCommand, showCommand } from "./save.js";

export const profile = group(
  "Makes or imports a profile, proves it on a sample, and saves it for teachers.",
  {
    new: newCommand,
    import: importCommand,
    prove: proveCommand,
    save: saveCommand,
    show: showCommand,
    formats: formatsCommand,
  },
);
