// JSON, and YAML, which also covers a Python dict and JSON as people type it.
import { isScalar, parseAllDocuments, visit, type YAMLMap } from "yaml";
import { invalid, isMapping, isPlaceholder, missing, type Settings } from "./found.js";

/** Each document, with its integers as bigints. Undefined if the text is neither JSON nor YAML. */
export function parseData(text: string): unknown[] | undefined {
  const documents = parseAllDocuments(text, {
    intAsBigInt: true,
    merge: true,
    uniqueKeys: false,
    logLevel: "silent",
    prettyErrors: false,
  });
  if (documents.some(({ errors }) => errors.length > 0)) return undefined;
  for (const document of documents) visit(document, { Map: (_, map) => refuseRepeats(map, text) });
  return documents.map((document) => document.toJS());
}

/** The parser's own check takes quadratic time. */
function refuseRepeats({ items }: YAMLMap, text: string): void {
  const seen = new Set();
  for (const { key } of items) {
    if (!isScalar(key)) continue;
    if (seen.has(key.value)) {
      throw invalid(
        `A setting on line ${text.slice(0, key.range![0]).split("\n").length} is set twice. Keep one.`,
      );
    }
    seen.add(key.value);
  }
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
