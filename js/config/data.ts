// JSON, and YAML, which also covers a Python dict and JSON as people type it.
import { parseAllDocuments } from "yaml";
import { invalid, isMapping, isPlaceholder, missing, type Settings } from "./found.js";

/** Each document, with its integers as bigints. Undefined if the text is neither JSON nor YAML. */
export function parseData(text: string): unknown[] | undefined {
  const documents = parseAllDocuments(text, {
    intAsBigInt: true,
    merge: true,
    logLevel: "silent",
    prettyErrors: false,
  });
  const errors = documents.flatMap((document) => document.errors);
  if (errors.length === 0) return documents.map((document) => document.toJS());
  if (errors.some(({ code }) => code !== "DUPLICATE_KEY")) return undefined;
  const line = text.slice(0, errors[0]!.pos[0]).split("\n").length;
  throw invalid(`A setting on line ${line} is set twice. Keep one.`);
}

/** One value of a dotted flag. */
export const parseValue = (text: string): unknown =>
  isPlaceholder(text) ? text : (parseData(text)?.[0] ?? text);

/** The settings that a flag or a field holds, whether as text or already parsed. */
export function toSettings(value: unknown): Settings {
  if (isPlaceholder(value)) throw missing(value, "the watermark's config");
  if (typeof value === "string" && !value.trimStart().startsWith("{")) {
    throw invalid("The watermark's settings are not here. If this names a file, paste that file's text.");
  }
  // PowerShell needs the quotes escaped.
  const settings = typeof value === "string" ? parseData(value.replaceAll('\\"', '"'))?.[0] : value;
  if (!isMapping(settings))
    throw invalid("The watermark's settings are not valid JSON. Copy them again, whole.");
  return Object.fromEntries(
    Object.entries(settings).map(([name, value]) => [name, value === "None" ? null : value]),
  );
}
