import { BULLET, integerOf, listNumber } from "./list-markers.js";
import { walkXml } from "./markup.js";

interface Level {
  start?: number | undefined;
  format?: string | undefined;
  /** Such as "%1.%2.", where %n is the count at level n. */
  pattern?: string | undefined;
}

/** A list uses a definition, whose counts it shares with that definition's other lists unless it restarts. */
interface Numbering {
  levels: Level[];
  counts: number[];
  definition?: Numbering | undefined;
  restarts: Map<number, number | undefined>;
}

const LEVELS = 9;
const LONGEST_PATTERN = 64;
const NUMBER_STYLES = new Map<string | undefined, string>([
  ["lowerLetter", "a"],
  ["upperLetter", "A"],
  ["lowerRoman", "i"],
  ["upperRoman", "I"],
]);

const emptyNumbering = (): Numbering => ({ levels: [], counts: [], restarts: new Map() });
const clampDepth = (depth = 0): number => Math.min(Math.max(depth, 0), LEVELS - 1);

/** Gives a function that counts a list's next item and returns its marker. Word stores no markers. */
export function docxNumbering(xml: string): (listId?: string, level?: number) => string | undefined {
  const lists = parseLists(xml);
  return (listId, level) => {
    const list = lists.get(listId);
    if (!list?.definition) return undefined;
    const { levels, counts } = list.definition;
    const levelAt = (depth: number): Level => list.levels[depth] ?? levels[depth] ?? {};
    const startAt = (depth: number): number => levelAt(depth).start ?? 1;

    const depth = clampDepth(level);
    counts[depth] = list.restarts.get(depth) ?? (counts[depth] ?? startAt(depth) - 1) + 1;
    counts.length = depth + 1;
    list.restarts.delete(depth);

    const { format, pattern } = levelAt(depth);
    if (format === "bullet") return BULLET;
    if (format === "none") return undefined;
    return pattern?.replace(/%([1-9])/g, (_, digit: string) => {
      const at = Number(digit) - 1;
      return listNumber(counts[at] ?? startAt(at), NUMBER_STYLES.get(levelAt(at).format));
    });
  };
}

function parseLists(xml: string): Map<string | undefined, Numbering> {
  const definitions = new Map<string | undefined, Numbering>();
  const lists = new Map<string | undefined, Numbering>();
  let current = emptyNumbering();
  let level: Level = {};
  let depth = 0;
  walkXml(xml, {
    open(name, { val, ilvl, numId, abstractNumId }) {
      if (ilvl) depth = clampDepth(integerOf(ilvl));
      if (name === "abstractNum") definitions.set(abstractNumId, (current = emptyNumbering()));
      else if (name === "num") lists.set(numId ?? "", (current = emptyNumbering()));
      else if (name === "abstractNumId") current.definition = definitions.get(val);
      else if (name === "startOverride") current.restarts.set(depth, integerOf(val));
      else if (name === "lvl") current.levels[depth] = level = {};
      else if (name === "start") level.start = integerOf(val);
      else if (name === "numFmt") level.format = val;
      else if (name === "lvlText") level.pattern = val?.slice(0, LONGEST_PATTERN);
      return undefined;
    },
  });
  return lists;
}
