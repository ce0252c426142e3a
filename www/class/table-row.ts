import { h } from "../../js/dom/build.js";
import { PRIVATE } from "../../js/dom/private.js";
import { BATCH_STRINGS as STRINGS } from "../../js/words/batch-strings.js";
import { formatPValue } from "../../js/words/format.js";
import { hasPValue, verdictLabel } from "../../js/words/verdicts.js";
import type { Row } from "./batch.js";
import { type Labelled, shortName } from "./labels.js";

const WHOLE = new Intl.NumberFormat("en");

export interface RowActions {
  open(row: Row): void;
  rename(row: Row, student: string): void;
}

export interface TableRow {
  element: HTMLTableRowElement;
  update(labelled: Labelled, hideNames: boolean, stopped: boolean): void;
}

/** A row's elements last, so that results can arrive while a name is being typed. */
export function tableRow(row: Row, actions: RowActions): TableRow {
  let drawn: unknown[] = [];
  const student: HTMLInputElement = h("input", {
    placeholder: "Add a name",
    ...PRIVATE,
    oninput: () => actions.rename(row, student.value),
  });
  const [file, verdict, pValue, words] = [
    h("th", { scope: "row" }),
    h("td", { class: "verdict" }),
    h("td", { class: "number", "data-label": "p-value" }),
    h("td", { class: "number", "data-label": "Words" }),
  ];
  const opener = h("button", { "aria-haspopup": "dialog" });
  const onclick = ({ target }: Event): void => {
    if (target !== student && file.contains(opener)) actions.open(row);
  };
  const element = h("tr", { onclick }, h("td", {}, student), file, verdict, pValue, words);

  const update: TableRow["update"] = (labelled, hideNames, stopped) => {
    const { result } = row;
    const state = [labelled.name, labelled.student, result, hideNames, stopped];
    if (state.every((value, index) => value === drawn[index])) return;
    drawn = state;

    const name = shortName(labelled.name);
    if (student.value !== labelled.student) student.value = labelled.student;
    student.readOnly = hideNames;
    student.ariaLabel = `Student, for ${name}`;
    file.title = labelled.name;
    opener.textContent = name;
    file.replaceChildren(result && "log10P" in result ? opener : name);
    element.dataset.verdict = result?.verdict ?? "waiting";
    const reason =
      result?.verdict === "too-short" ? STRINGS.tooShortRow : result && "reason" in result && result.reason;
    verdict.replaceChildren(
      h("span", {}, result ? verdictLabel(result.verdict) : stopped ? "Not checked yet" : "Waiting…"),
      reason ? h("p", { class: "hint" }, reason) : "",
    );
    // A reason takes the room of the numbers that are missing.
    pValue.hidden = words.hidden = result?.verdict === "not-checked";
    verdict.colSpan = pValue.hidden ? 3 : 1;
    pValue.textContent =
      result && "log10P" in result && hasPValue(result.verdict) ? formatPValue(result.log10P) : "";
    words.textContent = result && row.words ? WHOLE.format(row.words) : "";
  };
  return { element, update };
}
