// The class table, with its filter and its pages.
import { h } from "../../js/dom/build.js";
import { PRIVATE } from "../../js/dom/private.js";
import { BATCH_STRINGS as STRINGS } from "../../js/words/batch-strings.js";
import { fill } from "../../js/words/format.js";
import { verdictLabel, VERDICTS } from "../../js/words/verdicts.js";
import type { Row } from "./batch.js";
import type { Labelled } from "./labels.js";
import { arranged, type Column, type Order } from "./order.js";
import { type RowActions, type TableRow, tableRow } from "./table-row.js";

const COLUMNS: [Column, string][] = [
  ["student", "Student"],
  ["name", "File"],
  ["verdict", "Result"],
  ["pValue", "p-value"],
  ["words", "Words"],
];

/** A whole class fits on a page, and a whole school does not slow it down. */
const PAGE_ROWS = 200;

export interface Table {
  filters: HTMLElement[];
  element: HTMLElement;
  show(rows: Labelled[], hideNames: boolean, stopped: boolean): void;
  /** Shows every row again. */
  unfilter(): void;
}

export function createTable(actions: RowActions, redraw: () => void): Table {
  let sort: Pick<Order, "column" | "descending"> = { column: undefined, descending: false };
  let page = 0;
  let onPage = new Map<Row, TableRow>();
  const turnTo = (number: number): void => {
    page = number;
    redraw();
  };

  const search = h("input", {
    type: "search",
    placeholder: "Find a name",
    "aria-label": "Find a student or file",
    ...PRIVATE,
    oninput: () => turnTo(0),
  });
  const verdict = h(
    "select",
    { "aria-label": "Results to show", onchange: () => turnTo(0) },
    h("option", { value: "" }, "All results"),
    ...VERDICTS.map((value) => value !== "uncalibrated" && h("option", { value }, verdictLabel(value))),
  );
  const headers = COLUMNS.map(([column, title]) => {
    const onclick = (): void => {
      sort = { column, descending: sort.column === column && !sort.descending };
      for (const other of headers) other.ariaSort = null;
      header.ariaSort = sort.descending ? "descending" : "ascending";
      turnTo(0);
    };
    const header: HTMLElement = h("th", { scope: "col", class: column }, h("button", { onclick }, title));
    return header;
  });
  const body = h("tbody");
  const table = h("table", { "aria-label": "Results" }, h("thead", {}, h("tr", {}, ...headers)), body);
  const range = h("span", { class: "hint" });
  const previous = h("button", { onclick: () => turnTo(page - 1) }, "Previous");
  const next = h("button", { onclick: () => turnTo(page + 1) }, "Next");
  const unranked = h(
    "p",
    { class: "hint" },
    "Only results with a watermark are ranked. Among the others, the differences are chance.",
  );

  return {
    filters: [search, verdict],
    element: h("div", {}, h("div", { class: "row pager" }, range, previous, next), table, unranked),
    unfilter() {
      [search.value, verdict.value, page] = ["", "", 0];
    },
    show(all, hideNames, stopped) {
      const rows = arranged(all, { ...sort, search: search.value, verdict: verdict.value });
      const pages = Math.ceil(rows.length / PAGE_ROWS);
      page = Math.max(0, Math.min(page, pages - 1));
      const first = page * PAGE_ROWS;
      const visible = rows.slice(first, first + PAGE_ROWS);
      onPage = new Map(visible.map(({ row }) => [row, onPage.get(row) ?? tableRow(row, actions)]));
      for (const labelled of visible) onPage.get(labelled.row)!.update(labelled, hideNames, stopped);
      placeRows(
        body,
        [...onPage.values()].map(({ element }) => element),
      );

      const matching = `${fill(STRINGS.rows, { count: rows.length }, STRINGS.locale)}${rows.length < all.length ? ` of ${all.length.toLocaleString("en")}` : ""}`;
      range.textContent =
        pages > 1 ? `${matching}, page ${page + 1} of ${pages}` : rows.length < all.length ? matching : "";
      previous.hidden = next.hidden = pages <= 1;
      previous.ariaDisabled = String(page === 0);
      next.ariaDisabled = String(page === pages - 1);
      unranked.hidden = sort.column !== "pValue";
    },
  };
}

/** Moving an element takes the focus from it, so the other rows move around the one that has it. */
function placeRows(body: HTMLElement, rows: HTMLElement[]): void {
  const present = [...body.children];
  if (present.every((row, index) => row === rows[index])) return body.append(...rows.slice(present.length));
  const at = rows.findIndex((row) => row.contains(document.activeElement));
  if (at < 0) return body.replaceChildren(...rows);
  for (const row of present) if (row !== rows[at]) row.remove();
  body.prepend(...rows.slice(0, at));
  body.append(...rows.slice(at + 1));
}
