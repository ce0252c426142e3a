import { remarksOn } from "../../js/batch/row.js";
import { h, withCode } from "../../js/dom/build.js";
import { once } from "../../js/dom/button.js";
import { PRIVATE } from "../../js/dom/private.js";
import { formatCount, formatPValue } from "../../js/words/format.js";
import { hasPValue, verdictLabel } from "../../js/words/verdicts.js";
import { say, STRINGS } from "../strings.js";
import type { Labelled } from "./labels.js";
import type { Row } from "./rows.js";

export interface RowActions {
  open(row: Row): void;
  rename(row: Row, student: string): void;
  remove(row: Row): void;
}

/** What holds for every row of the table. */
export interface Display {
  hideNames: boolean;
  allPValues: boolean;
  stopped: boolean;
}

export interface TableRow {
  element: HTMLTableRowElement;
  update(labelled: Labelled, display: Display): void;
}

/** A row's elements last, so that results can arrive while a name is being typed. */
export function tableRow(row: Row, actions: RowActions): TableRow {
  let drawn: unknown[] = [];
  // A text box would cut a long name on paper.
  const printedStudent = h("span", { class: "printed" });
  const student: HTMLInputElement = h("input", {
    placeholder: STRINGS.addName,
    ...PRIVATE,
    oninput: () => actions.rename(row, (printedStudent.textContent = student.value)),
  });
  const [file, verdict, pValue, words] = [
    h("th", { scope: "row" }),
    h("td", { class: "verdict" }),
    h("td", { class: "number p-value", "data-label": STRINGS.pValue }),
    h("td", { class: "number", "data-label": STRINGS.columnWords }),
  ];
  const opener = h("button", { "aria-haspopup": "dialog" });
  const remover = h("button", { title: STRINGS.remove, onclick: once(() => actions.remove(row)) }, "×");
  const onclick = ({ target }: Event): void => {
    if (target !== student && target !== remover && file.contains(opener)) actions.open(row);
  };
  const cells = [
    h("td", {}, student, printedStudent),
    file,
    verdict,
    pValue,
    words,
    h("td", { class: "remove" }, remover),
  ];
  const element = h("tr", { onclick: once(onclick) }, ...cells);

  const update: TableRow["update"] = (labelled, { hideNames, allPValues, stopped }) => {
    const { result, progress } = row;
    const state = [labelled.file, labelled.student, result, progress, hideNames, allPValues, stopped];
    if (state.every((value, index) => value === drawn[index])) return;
    drawn = state;

    const name = labelled.file;
    if (student.value !== labelled.student) student.value = labelled.student;
    printedStudent.textContent = labelled.student;
    student.readOnly = hideNames;
    student.ariaLabel = say("studentFor", { name });
    remover.ariaLabel = say("removeFile", { name });
    file.title = labelled.name;
    opener.textContent = name;
    file.replaceChildren(row.checked ? opener : name);
    element.dataset.verdict = result?.verdict ?? "waiting";
    const underWay = progress
      ? say("secondLookProgress", { percent: Math.round(100 * progress) })
      : STRINGS.waiting;
    const waiting = stopped ? STRINGS.notYet : underWay;
    const remarks = result ? remarksOn(result, STRINGS) : [];
    if (result?.verdict === "too-short") remarks.unshift(STRINGS.tooShortRow);
    verdict.replaceChildren(
      h("span", {}, result ? verdictLabel(result.verdict, STRINGS) : waiting),
      ...remarks.map((remark) => h("p", { class: "hint" }, ...withCode(remark))),
    );
    // A reason takes the room of the numbers that are missing.
    pValue.hidden = words.hidden = result?.verdict === "not-checked";
    verdict.colSpan = pValue.hidden ? 3 : 1;
    // Anyone taught "below 0.05" would suspect an honest essay's 0.02.
    const showsPValue = result && (allPValues ? hasPValue(result.verdict) : result.verdict === "found");
    pValue.textContent = showsPValue ? formatPValue(result.log10P!, STRINGS.locale) : "";
    words.textContent = result?.words ? formatCount(result.words, STRINGS.locale) : "";
  };
  return { element, update };
}
