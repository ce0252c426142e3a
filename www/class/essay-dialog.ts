// One row in full: the heatmap over the text that was read.
import "pivotmark/report-element";
import { h } from "../../js/dom/build.js";
import { download } from "../../js/dom/download.js";
import { printReport } from "../print/print.js";
import type { Batch } from "./batch.js";
import { type Labelled, shortName } from "./labels.js";

/** Opens a modal dialog in `parent`. Closing it frees the report. */
export function openEssay(
  parent: HTMLElement,
  batch: Batch,
  { row, name, student }: Labelled,
  demo: boolean,
): HTMLDialogElement {
  const closed = new AbortController();
  const file = shortName(name);
  const close: HTMLElement = h("button", { autofocus: true, onclick: () => dialog.close() }, "Close");
  const status = h("p", { class: "hint", role: "status" }, "Opening…");
  const onclose = (): void => {
    closed.abort();
    dialog.remove();
  };
  const dialog = h(
    "dialog",
    { class: "class-essay", "aria-labelledby": "essay-title", onclose },
    h("div", { class: "row" }, h("h2", { id: "essay-title" }, student || file), close),
    status,
  );
  parent.append(dialog);
  dialog.showModal();

  batch.open(row, closed.signal).then(
    ({ report, text }) => {
      const onPrint = (): Promise<void> =>
        printReport({ report, text, demo, name: student ? `${student}: ${file}` : file });
      const onSave = (): void => download(`${file}.txt`, text, "text/plain");
      close.before(
        h("button", { onclick: onPrint }, "Print report"),
        h("button", { onclick: onSave }, "Save the text"),
      );
      status.textContent = `The text below is what was read from ${file}.`;
      dialog.append(Object.assign(h("pivotmark-report"), { report, text, demo }));
    },
    (error: Error) => (status.textContent = error.message),
  );
  return dialog;
}
