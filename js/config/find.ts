// Finds a watermark's settings in whatever an operator pastes. Its parsers are large, so Set-up loads it on demand.
import { PivotmarkError } from "../error.js";
import { programIn } from "./command.js";
import { parseData, toSettings } from "./data.js";
import { expand, type Found, invalid, isMapping, isPlaceholder, missing, type Variables } from "./found.js";
import { readPython } from "./python.js";
import { readShell } from "./shell.js";
import { isSettings, readTree } from "./tree.js";

/** Room for an exported SynthID table, one entry to a line. */
const MOST_CHARACTERS = 2 ** 20;

/** A command in a here-document in a Compose file is three deep. */
const MOST_NESTED = 4;

function isJson(text: string): boolean {
  try {
    return isMapping(JSON.parse(text));
  } catch {
    return false;
  }
}

/** Undoes what word processors, terminals, chats and templates do to code. */
function tidy(pasted: string): string {
  // In whole JSON, such characters are part of a name.
  if (isJson(pasted)) return pasted;
  return (pasted.trimStart().startsWith("{") ? pasted.replace(/\s\/\/.*/g, "") : pasted)
    .replace(/\r\n?/g, "\n")
    .replace(/\p{Cc}\[[\d;]*m/gu, "")
    .replace(/[“”„]/g, '"')
    .replace(/[‘’]/g, "'")
    .replace(/[–—](?=[a-z])/g, "--")
    .replace(/\p{Zs}/gu, " ")
    .replace(/\p{Cf}/gu, "")
    .replace(/^[ \t]*(?:```.*|\{\{.*\}\}[ \t]*)$/gm, "")
    .replace(/\{\{[\w .|-]+\}\}|\$\{\w+[^{}]*\}(?= *[,}])/g, (reference) => expand(reference, new Map()));
}

/** A command with a colon in it is valid YAML too, but its names are then no names. */
const isTree = (root: unknown): boolean =>
  Array.isArray(root) || (isMapping(root) && Object.keys(root).every((name) => /^[\w.-]+$/.test(name)));

function read(text: string, variables: Variables, depth: number): Found[] {
  const readNested = (inner: string, known: Variables): Found[] =>
    depth < MOST_NESTED && inner !== text ? read(inner, known, depth + 1) : [];
  // YAML forbids tabs, which some editors put in.
  const trees = parseData(text.replace(/^\t+/gm, (tabs) => "  ".repeat(tabs.length)))?.filter(
    (root) => root !== null,
  );
  if (trees?.length && trees.every(isTree))
    return trees.flatMap((root) => readTree(root, variables, readNested));
  const isPython = /^[ \t]*(?:import|from) \w|Config\(|_config ?= ?[{\w]|["']--[\w.-]+(?:=|["'],)/m.test(
    text,
  );
  const inPython = isPython ? readPython(text, variables, readNested) : [];
  return inPython.length > 0 ? inPython : readShell(text, variables, readNested);
}

/** Settings in braces, with other words around them, or an error that says what is missing. */
function lastResort(text: string): Found {
  const live = text.replace(/^[ \t]*(?:#|\/\/).*$/gm, "").trim();
  const [start, end] = [live.indexOf("{"), live.lastIndexOf("}")];
  if (start === 0) return { settings: toSettings(end > 0 ? live.slice(0, end + 1) : live), formats: [] };
  if (programIn(live.split(/[\s"',]+/))) {
    const remedy = /--(?:config|extra.llm.api.options)\b/.test(live)
      ? "If the config file that it names does, paste that file's text."
      : "Set-up makes a command that does, with a new key.";
    throw invalid(`This switches no watermark on. ${remedy}`);
  }
  const [settings] = (start > 0 && parseData(live.slice(start, end + 1))) || [];
  if (isSettings(settings)) return { settings: toSettings(settings), formats: [] };
  throw invalid(
    "There are no watermark settings here, in braces or otherwise. Paste the launch command, the config file or the " +
      "Python that holds them.",
  );
}

function findOne(text: string): Found {
  const all = read(text, new Map(), 0);
  const spell = ({ settings }: Found): string =>
    JSON.stringify(
      Object.entries(settings).sort(([a], [b]) => (a < b ? -1 : 1)),
      (_, value) => (typeof value === "bigint" ? String(value) : value),
    );
  const distinct = new Set(all.map(spell)).size;
  if (distinct > 1)
    throw invalid(`This holds ${distinct} different watermark configs. Paste only the one that is in use.`);
  return all.at(-1) ?? lastResort(text);
}

export function findSettings(pasted: string): Found {
  if (pasted.length > MOST_CHARACTERS) {
    throw new PivotmarkError(
      "too-large",
      "The settings are over the limit of 1 MB. Paste only the watermark's part.",
    );
  }
  let found: Found;
  try {
    found = findOne(tidy(pasted));
  } catch (error) {
    // A parser's own message could quote the key.
    throw error instanceof PivotmarkError
      ? error
      : invalid("This is nested too deeply to read. Paste only the watermark's part.");
  }
  for (const [name, value] of Object.entries(found.settings)) {
    if (typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER && /^[a-z_]+$/.test(name)) {
      throw invalid(
        `\`${name}\` has a decimal point or an exponent, so its last digits may be lost. Copy it in full.`,
      );
    }
    // A key can be asked for apart.
    const placeholder = [value].flat().find(isPlaceholder);
    if (placeholder && (Array.isArray(value) || !/key|^seed$/.test(name)))
      throw missing(placeholder, "a setting");
  }
  return found;
}
