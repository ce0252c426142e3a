import { type Format, listFormats, type Setting } from "../../setup.js";
import { command, usageError } from "../command.js";
import { columns, print } from "../terminal.js";

export async function formatNamed(name: string): Promise<Format> {
  const formats = await listFormats();
  const format = formats.find((known) => known.name === name);
  if (format) return format;
  throw usageError(`--format must be one of: ${formats.map((known) => known.name).join(", ")}.`);
}

export function describeSetting(setting: Setting): string {
  switch (setting.kind) {
    case "key":
      return setting.required ? "the key" : "an optional second key";
    case "width":
      return `from ${setting.min} to ${setting.max}, default ${setting.default}`;
    case "share":
      return `between 0 and 1, default ${setting.default}`;
    case "choice":
      return (
        setting.choices.join(" or ") + (setting.choices.length > 1 ? `, default ${setting.choices[0]}` : "")
      );
    case "device":
      return "cpu or cuda, whichever the model runs on";
    case "threads":
      return "how many threads the GPU runs at once, which profile prove can find";
    case "vocab-size":
      return setting.source;
    case "advanced":
      return "only if the generator's default was changed";
  }
}

export const formatsCommand = command({
  summary: "Lists the formats and their settings.",
  options: {},
  async run() {
    const blocks = (await listFormats()).map(({ name, title, settings }) => {
      const rows = settings.map((setting) => [`  ${setting.name}`, describeSetting(setting)]);
      return `${name}: ${title}\n${columns(rows)}`;
    });
    await print(blocks.join("\n"));
  },
});
