// The class table, with its filter and its pages.
import { h } from "../../js/dom/build.js";
import { PRIVATE } from "../../js/dom/private.js";
import { verdictLabel, VERDICTS } from "../../js/words/verdicts.js";
import { say, STRINGS } from "../strings.js";
import type { Labelled } from "./labels.js";
import { arranged, type Column, type Order } from "./order.js";
import type { Row } from "./rows.js";
import { type RowActions, type TableRow, tableRow } from "./table-row.js";

const COLUMNS: [Column, string][] = [
  ["student", STRINGS.columnStudent],
  ["name", STRINGS.columnFile],
  ["verdict", STRINGS.columnResult],
  ["pValue", STRINGS.pValue],
  ["words", STRINGS.columnWords],
];

/** A whole class fits on a page, and a whole school does not slow it down. */
const PAGE_ROWS = 200;

export interface Table {
  filters: HTMLElement[];
  element: HTMLElement;
  show(rows: Labelled[], hideNames: boolean, stopped: boolean): void;
  /** The rows that pass the filter, in the order of the table. */
  arrange(rows: Labelled[]): Labelled[];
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
    placeholder: STRINGS.search,
    "aria-label": STRINGS.searchLabel,
    ...PRIVATE,
    oninput: () => turnTo(0),
  });
  const verdict = h(
    "select",
    { "aria-label": STRINGS.filterLabel, onchange: () => turnTo(0) },
    h("option", { value: "" }, STRINGS.filterAll),
    ...VERDICTS.map(
      (value) => value !== "uncalibrated" && h("option", { value }, verdictLabel(value, STRINGS)),
    ),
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
  const removal = h(
    "th",
    { scope: "col", class: "remove" },
    h("span", { class: "visually-hidden" }, STRINGS.remove),
  );
  const table = h(
    "table",
    { "aria-label": STRINGS.table },
    h("thead", {}, h("tr", {}, ...headers, removal)),
    body,
  );
  const range = h("span", { class: "hint" });
  const previous = h("button", { onclick: () => turnTo(page - 1) }, STRINGS.previous);
  const next = h("button", { onclick: () => turnTo(page + 1) }, STRINGS.next);
  const allPValues = h("input", { type: "checkbox", onchange: redraw });
  const chance = h("p", { class: "hint" }, STRINGS.pValuesAreChance);
  const arrange = (rows: Labelled[]): Labelled[] =>
    arranged(rows, { ...sort, search: search.value, verdict: verdict.value });

  return {
    filters: [search, verdict, h("label", {}, allPValues, " ", STRINGS.showPValues)],
    arrange,
    element: h("div", {}, chance, h("div", { class: "row pager" }, range, previous, next), table),
    unfilter() {
      [search.value, verdict.value, page] = ["", "", 0];
    },
    show(all, hideNames, stopped) {
      const rows = arrange(all);
      const pages = Math.ceil(rows.length / PAGE_ROWS);
      page = Math.max(0, Math.min(page, pages - 1));
      const first = page * PAGE_ROWS;
      const visible = rows.slice(first, first + PAGE_ROWS);
      onPage = new Map(visible.map(({ row }) => [row, onPage.get(row) ?? tableRow(row, actions)]));
      for (const labelled of visible)
        onPage.get(labelled.row)!.update(labelled, { hideNames, stopped, allPValues: allPValues.checked });
      placeRows(
        body,
        [...onPage.values()].map(({ element }) => element),
      );

      const count = say("rows", { count: rows.length });
      const filtered = rows.length < all.length ? say("rowsOf", { rows: count, total: all.length }) : "";
      range.textContent =
        pages > 1 ? say("pageOf", { rows: filtered || count, page: page + 1, pages }) : filtered;
      previous.hidden = next.hidden = pages <= 1;
      previous.ariaDisabled = String(page === 0);
      next.ariaDisabled = String(page === pages - 1);
      chance.hidden = !allPValues.checked;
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
