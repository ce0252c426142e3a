// Everything under the drop zone: progress, summary, table and exports.
import { h, setText } from "../../js/dom/build.js";
import { BATCH_STRINGS as STRINGS } from "../../js/words/batch-strings.js";
import { describeCounts, describeFalseFlags } from "../../js/words/batch.js";
import { fill } from "../../js/words/format.js";
import { profile } from "../session.js";
import type { Batch, Row } from "./batch.js";
import { openEssay } from "./essay-dialog.js";
import { exportCsv, exportJson } from "./exports.js";
import { type Labelled, labelled } from "./labels.js";
import { summaryOf } from "./summary.js";
import { createTable } from "./table.js";

export interface Results {
  element: HTMLElement;
  draw(): void;
  /** Closes the row that is open, whose report no longer holds. */
  closeEssay(): void;
  unfilter(): void;
}

export function createResults(batch: Batch, onCleared: () => void): Results {
  let essay: HTMLDialogElement | undefined;
  const shown = (): Labelled[] => labelled(batch.rows, hideNames.checked);
  const open = (row: Row): void => {
    essay = openEssay(element, batch, shown()[batch.rows.indexOf(row)]!, profile.value!.isDemo);
  };
  const table = createTable({ open, rename: (row, student) => (row.student = student) }, draw);
  // A search for a name would give it away.
  const hideNames = h("input", { type: "checkbox", onchange: () => (table.unfilter(), draw()) });
  const exporters = Object.entries({ "Export CSV": exportCsv, "Export JSON": exportJson }).map(
    ([label, save]) => {
      const onclick = (): Promise<void> =>
        save(shown(), profile.value!).then(
          () => failure.replaceChildren(),
          () => failure.replaceChildren("The export failed. Try again, or use the other format."),
        );
      return h("button", { onclick }, label);
    },
  );
  const failure = h("p", { class: "notice", role: "alert" });
  const heading = h("h2");
  const progress = h("progress", { "aria-label": "Files checked" });
  const pause = h("button", { onclick: () => (batch.stopped ? batch.resume() : batch.stop()) });
  const [counts, facts] = [h("p", { role: "status" }), h("p", { class: "hint" })];
  const demo = h("p", { class: "notice" }, STRINGS.batchDemo);
  const element = h(
    "section",
    { class: "card class-results", "aria-label": "The class’s results", hidden: true },
    h(
      "div",
      { class: "row" },
      heading,
      progress,
      pause,
      ...exporters,
      h("button", { onclick: () => (batch.clear(), draw(), onCleared()) }, "Clear"),
    ),
    failure,
    counts,
    h("p", { class: "hint" }, STRINGS.batchMeaning),
    facts,
    demo,
    h("div", { class: "row filters" }, ...table.filters, h("label", {}, hideNames, " Hide names")),
    table.element,
  );

  function draw(): void {
    const { rows, stopped } = batch;
    const done = rows.filter((row) => row.result).length;
    const [finished, busy] = [done === rows.length, done < rows.length && !stopped];
    const files = fill(STRINGS.files, { count: rows.length }, STRINGS.locale);
    element.hidden = rows.length === 0;
    element.dataset.state = finished ? "finished" : stopped ? "stopped" : "busy";
    heading.textContent = finished
      ? files
      : `${stopped ? "Cancelled after" : "Checking:"} ${done.toLocaleString("en")} of ${files}`;
    Object.assign(progress, { hidden: !busy, max: rows.length || 1, value: done });
    // The button is about to go, and the focus must not go with it.
    const leaving = finished && document.activeElement === pause;
    Object.assign(pause, { hidden: finished, textContent: stopped ? "Check the rest" : "Cancel" });
    for (const button of exporters) button.disabled = busy || !profile.value;
    if (leaving) exporters[0]!.focus();

    const waitingFor = profile.value ? "Results appear as they are ready." : "Waiting for a profile.";
    const { tally, alpha } = summaryOf(rows);
    const said = busy ? [waitingFor] : describeCounts(tally).map(({ sentence }) => sentence);
    setText(counts, said.join(" "));
    const against =
      profile.value &&
      `${fill(STRINGS.profile, { name: profile.value.detector.name ?? STRINGS.unnamedProfile }, STRINGS.locale)}.`;
    facts.textContent = [against, !busy && describeFalseFlags(tally, alpha)].filter(Boolean).join(" ");
    demo.hidden = !profile.value?.isDemo;
    table.show(shown(), hideNames.checked, stopped);
  }

  return { element, draw, closeEssay: () => essay?.close(), unfilter: table.unfilter };
}
