import type { Item } from "../blocks.js";
import { integerOf, listNumber } from "./list-markers.js";
import type { Attributes, Visit } from "./markup.js";
import type { OdtStyles } from "./odt-styles.js";

interface List {
  style: string | undefined;
  depth: number;
  /** The latest number at each depth. Lists within a list, and those that continue it, share these. */
  counts: number[];
}

/** Follows an .odt's lists, and counts their items. */
export class OdtLists {
  readonly #countsById = new Map<string | undefined, number[]>();
  readonly #countsByStyle = new Map<string | undefined, number[]>();
  #list: List | undefined;
  #entry: { item?: Item; restart?: number | undefined } | undefined;

  constructor(private readonly styles: OdtStyles) {}

  openList(attributes: Attributes): Visit {
    const outer = this.#list;
    const style = attributes["style-name"] ?? outer?.style;
    const continued =
      this.#countsById.get(attributes["continue-list"]) ??
      (attributes["continue-numbering"] === "true" || attributes["continue-list"]
        ? this.#countsByStyle.get(style)
        : undefined);
    const counts = outer?.counts ?? continued ?? [];
    if (!outer) this.#countsByStyle.set(style, counts);
    if (attributes.id) this.#countsById.set(attributes.id, counts);
    this.#list = { style, depth: outer ? outer.depth + 1 : 0, counts };
    return () => (this.#list = outer);
  }

  /** A list's header is an entry without a marker. */
  openEntry(attributes: Attributes, isHeader: boolean): Visit {
    const outer = this.#entry;
    this.#entry = isHeader
      ? { item: { depth: this.#list?.depth ?? 0, continued: true } }
      : { restart: integerOf(attributes["start-value"]) };
    return () => (this.#entry = outer);
  }

  /** Leaves all lists until the returned function is called, as a frame's text does. */
  suspend(): () => void {
    const [list, entry] = [this.#list, this.#entry];
    this.#list = this.#entry = undefined;
    return () => ([this.#list, this.#entry] = [list, entry]);
  }

  /** The item that a paragraph belongs to. An entry that only holds a deeper list is never counted. */
  itemOf(paragraphListStyle: string | undefined): Item | undefined {
    const [list, entry] = [this.#list, this.#entry];
    if (!list || !entry) return undefined;
    list.style ??= paragraphListStyle;
    return (entry.item ??= this.#count(list, entry.restart));
  }

  #count({ style, depth, counts }: List, restart: number | undefined): Item {
    const levelAt = (at: number): Attributes => this.styles.listLevel(style, at);
    const startAt = (at: number): number => integerOf(levelAt(at)["start-value"]) ?? 1;
    const { "num-format": format, "num-prefix": prefix = "", "num-suffix": suffix = "" } = levelAt(depth);
    if (format === "" || levelAt(depth)["bullet-char"]?.trim() === "") return { depth, continued: true };
    counts[depth] = restart ?? (counts[depth] ?? startAt(depth) - 1) + 1;
    counts.length = depth + 1;
    if (format === undefined) return { depth };
    const shown = Math.max(integerOf(levelAt(depth)["display-levels"]) ?? 1, 1);
    const numbers = Array.from(counts, (count, at) =>
      listNumber(count ?? startAt(at), levelAt(at)["num-format"]),
    );
    return { depth, number: prefix + numbers.slice(-shown).join(".") + suffix };
  }
}
