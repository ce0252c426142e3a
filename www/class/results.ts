// Everything under the drop zone: progress, summary, table and exports.
import { h, setText } from "../../js/dom/build.js";
import { button } from "../../js/dom/button.js";
import { describeCounts, describeFalseFlags } from "../../js/words/batch.js";
import { assignment, detector } from "../session.js";
import { reasonOf, say, STRINGS } from "../strings.js";
import type { Batch } from "./batch.js";
import { EssayDialog } from "./essay-dialog.js";
import { exportCsv, exportJson, printAll, saveAll } from "./exports.js";
import { type Labelled, labelled } from "./labels.js";
import type { Row } from "./rows.js";
import { createSharedNotice } from "./shared-notice.js";
import { summaryOf } from "./summary.js";
import { createTable } from "./table.js";

export interface Results {
  element: HTMLElement;
  draw(): void;
  /** Closes the row that is open and ends an export, since their reports no longer hold. */
  withdraw(): void;
  unfilter(): void;
}

export function createResults(batch: Batch, events: { onRemoved(): void; onIgnored(): void }): Results {
  const essay = new EssayDialog(batch);
  const shown = (): Labelled[] => labelled(batch.rows, hideNames.checked);
  const flagged = (): Labelled[] => shown().filter(({ row }) => row.result?.verdict === "found");
  const open = (row: Row): void => {
    const rows = table.arrange(shown()).filter(({ row }) => row.checked);
    essay.open(
      rows,
      rows.findIndex((other) => other.row === row),
    );
  };
  const remove = (row: Row): void => (batch.remove([row]), events.onRemoved());
  const table = createTable({ open, remove, rename: (row, student) => (row.correction = student) }, draw);
  // A search for a name would give it away.
  const hideNames = h("input", { type: "checkbox", onchange: () => (table.unfilter(), draw()) });

  let exporting: AbortController | undefined;
  const failure = h("p", { class: "notice", role: "alert" });
  const exporter = (label: string, save: typeof saveAll, rows: () => Labelled[]): HTMLButtonElement => {
    const onclick = async (): Promise<void> => {
      exporting?.abort();
      const { signal } = (exporting = new AbortController());
      failure.textContent = "";
      await save(rows(), batch, signal).catch((error: unknown) => {
        if (!signal.aborted) failure.textContent = say("actionFailed", { reason: reasonOf(error) });
      });
    };
    return button(label, onclick);
  };
  const ofFlagged = [
    exporter(STRINGS.printFlagged, printAll, flagged),
    exporter(STRINGS.saveFlagged, saveAll, flagged),
  ];
  const ofAll = [
    exporter(STRINGS.exportCsv, exportCsv, shown),
    exporter(STRINGS.exportJson, exportJson, shown),
  ];

  const heading = h("h2");
  const progress = h("progress", { "aria-label": STRINGS.progressLabel });
  const pause = button("", () => (batch.stopped ? batch.resume() : batch.stop()));
  const clear = button(STRINGS.clear, () => (batch.clear(), events.onRemoved()));
  const [counts, facts] = [h("p", { role: "status", class: "counts" }), h("p", { class: "hint" })];
  const demo = h("p", { class: "notice" }, STRINGS.batchDemo);
  const shared = createSharedNotice(events.onIgnored);
  const element = h(
    "section",
    { class: "card class-results", "aria-label": STRINGS.results, hidden: true },
    h("div", { class: "row" }, heading, progress, pause, ...ofFlagged, ...ofAll, clear),
    failure,
    counts,
    h("p", { class: "hint" }, STRINGS.batchMeaning),
    facts,
    demo,
    shared.element,
    h("div", { class: "row filters" }, ...table.filters, h("label", {}, hideNames, " ", STRINGS.hideNames)),
    table.element,
    essay.element,
  );

  function draw(): void {
    const { rows, stopped } = batch;
    const [done, total] = [rows.filter((row) => row.result).length, rows.length + batch.unlisted];
    const [finished, busy] = [done === total, done < total && !stopped];
    const files = say("files", { count: total });
    element.hidden = total === 0;
    element.dataset.state = finished ? "finished" : stopped ? "stopped" : "busy";
    heading.textContent = finished ? files : say(stopped ? "cancelled" : "progress", { done, files });
    Object.assign(progress, { hidden: !busy, max: total || 1, value: done });
    // The button is about to go, and the focus must not go with it.
    const leaving = finished && document.activeElement === pause;
    Object.assign(pause, { hidden: finished, textContent: stopped ? STRINGS.resume : STRINGS.cancel });
    for (const button of [...ofFlagged, ...ofAll]) button.disabled = busy || !detector.value;
    if (leaving) ofAll[0]!.focus();

    const { tally, alpha, ignoring } = summaryOf(rows);
    for (const button of ofFlagged) button.hidden = tally.found === 0;
    const waitingFor = detector.value ? STRINGS.resultsFollow : STRINGS.waitingForProfile;
    setText(
      counts,
      busy
        ? waitingFor
        : describeCounts(tally, STRINGS)
            .map(({ sentence }) => sentence)
            .join(" "),
    );
    facts.textContent = [
      detector.value && `${say("profile", { name: detector.value.name ?? STRINGS.unnamedProfile })}.`,
      !busy &&
        assignment.value.trim() &&
        say(ignoring > 0 ? "ignoredIn" : "ignoredInNone", { count: ignoring }),
      !busy && describeFalseFlags(tally, alpha, STRINGS),
    ]
      .filter(Boolean)
      .join(" ");
    demo.hidden = !detector.value?.isDemo;
    shared.show(busy ? [] : flagged());
    table.show(shown(), hideNames.checked, stopped);
  }

  const withdraw = (): void => {
    essay.close();
    exporting?.abort();
  };
  return { element, draw, withdraw, unfilter: table.unfilter };
}
