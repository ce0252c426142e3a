import type { Item } from "../blocks.js";
import { integerOf, listNumber } from "./list-markers.js";
import { walkXml } from "./markup.js";

interface Level {
  start?: number | undefined;
  format?: string | undefined;
  /** Such as "%1.%2.", where %n is the count at level n. */
  pattern?: string | undefined;
  /** All of its numbers are in digits, whatever their own levels use. */
  legal?: boolean;
}

/** A list uses a definition, whose counts it shares with that definition's other lists unless it restarts. */
interface Numbering {
  levels: Level[];
  counts: number[];
  definition?: Numbering | undefined;
  restarts: Map<number, number | undefined>;
  /** The list style whose definition this one stands for. */
  borrows?: string | undefined;
}

const LEVELS = 9;
const LONGEST_PATTERN = 64;
const NUMBER_STYLES = new Map<string | undefined, string>([
  ["lowerLetter", "a"],
  ["upperLetter", "A"],
  ["lowerRoman", "i"],
  ["upperRoman", "I"],
  ["decimalZero", "01"],
]);

const emptyNumbering = (): Numbering => ({ levels: [], counts: [], restarts: new Map() });
const clampDepth = (depth = 0): number => Math.min(Math.max(depth, 0), LEVELS - 1);

/** Gives a function that counts a list's next item and returns it. Word stores no numbers. */
export function docxNumbering(xml: string): (listId?: string, level?: number) => Item | undefined {
  const lists = parseLists(xml);
  return (listId, level) => {
    const list = lists.get(listId);
    if (!list?.definition) return undefined;
    const { levels, counts } = list.definition;
    const levelAt = (depth: number): Level => list.levels[depth] ?? levels[depth] ?? {};
    const startAt = (depth: number): number => levelAt(depth).start ?? 1;

    const depth = clampDepth(level);
    const { format, pattern, legal } = levelAt(depth);
    // An item's further paragraphs are written as items whose marker shows nothing.
    if (format === "none" || pattern?.trim() === "") return { depth, continued: true };
    counts[depth] = list.restarts.get(depth) ?? (counts[depth] ?? startAt(depth) - 1) + 1;
    counts.length = depth + 1;
    list.restarts.delete(depth);

    if (format === "bullet") return { depth };
    const number = pattern?.replace(/%([1-9])/g, (_, digit: string) => {
      const at = Number(digit) - 1;
      return listNumber(counts[at] ?? startAt(at), legal ? "1" : NUMBER_STYLES.get(levelAt(at).format));
    });
    return number === undefined ? undefined : { depth, number };
  };
}

function parseLists(xml: string): Map<string | undefined, Numbering> {
  const definitions = new Map<string | undefined, Numbering>();
  const lists = new Map<string | undefined, Numbering>();
  const listStyles = new Map<string | undefined, Numbering>();
  let current = emptyNumbering();
  let level: Level = {};
  let depth = 0;
  walkXml(xml, {
    open(name, { val, ilvl, numId, abstractNumId }) {
      if (ilvl) depth = clampDepth(integerOf(ilvl));
      if (name === "abstractNum") definitions.set(abstractNumId, (current = emptyNumbering()));
      else if (name === "num") lists.set(numId ?? "", (current = emptyNumbering()));
      else if (name === "abstractNumId") current.definition = definitions.get(val);
      else if (name === "styleLink") listStyles.set(val ?? "", current);
      else if (name === "numStyleLink") current.borrows = val;
      else if (name === "isLgl") level.legal = true;
      else if (name === "startOverride") current.restarts.set(depth, integerOf(val));
      else if (name === "lvl") current.levels[depth] = level = {};
      else if (name === "start") level.start = integerOf(val);
      else if (name === "numFmt") level.format = val;
      else if (name === "lvlText") level.pattern = val?.slice(0, LONGEST_PATTERN);
      return undefined;
    },
  });
  for (const list of lists.values())
    list.definition = listStyles.get(list.definition?.borrows) ?? list.definition;
  return lists;
}
