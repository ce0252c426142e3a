// One row in full, with the way to its neighbours.
import "pivotmark/report-element";
import { h } from "../../js/dom/build.js";
import { download } from "../../js/dom/download.js";
import { Readers } from "../files/reading/readers.js";
import { printsAs } from "../result/print.js";
import { type CheckedEssay, resultButtons, sourceOf } from "../result/result-file.js";
import { assignment, detector } from "../session.js";
import { reasonOf, say, STRINGS } from "../strings.js";
import type { Batch, Opened } from "./batch.js";
import type { Labelled } from "./labels.js";

/** The state of the history entry that an open essay has, so that Back closes it. */
const OPEN = "essay";

export class EssayDialog {
  readonly #title = h("h2", { id: "essay-title", dir: "auto" });
  readonly #position = h("span", { class: "hint" });
  readonly #previous = h("button", { onclick: () => this.#show(this.#index - 1) }, STRINGS.previous);
  readonly #next = h("button", { onclick: () => this.#show(this.#index + 1) }, STRINGS.next);
  readonly #status = h("p", { class: "hint", role: "status" });
  readonly #actions = h(
    "div",
    { class: "row" },
    ...resultButtons(() => this.#essay),
    h("button", { onclick: () => this.#saveText() }, STRINGS.saveText),
  );
  readonly #body = h("div");
  readonly element: HTMLDialogElement = h(
    "dialog",
    { class: "class-essay", "aria-labelledby": this.#title.id, onclose: () => this.#onClose() },
    h(
      "div",
      { class: "row essay-head" },
      this.#title,
      h("div", { class: "row essay-steps" }, this.#previous, this.#position, this.#next),
      h("button", { autofocus: true, onclick: () => this.close() }, STRINGS.close),
    ),
    h("div", { class: "row essay-source" }, this.#status, this.#actions),
    this.#body,
  );
  #rows: Labelled[] = [];
  #index = 0;
  #essay: (CheckedEssay & Opened) | undefined;
  #opening: AbortController | undefined;
  #isGoingBack = false;

  constructor(private readonly batch: Batch) {
    if (history.state === OPEN) history.replaceState(null, "");
    addEventListener("popstate", () => {
      // An essay that was opened while the last one's entry was still going needs its own.
      if (this.#isGoingBack && this.element.open) history.pushState(OPEN, "");
      else this.close();
      this.#isGoingBack = false;
    });
    printsAs(() => this.#essay && sourceOf(this.#essay));
  }

  /** Previous and Next step through `rows`. */
  open(rows: Labelled[], index: number): void {
    this.#rows = rows;
    if (!this.#isGoingBack && history.state !== OPEN) history.pushState(OPEN, "");
    this.element.showModal();
    void this.#show(index);
  }

  close(): void {
    this.element.close();
  }

  #onClose(): void {
    if (this.element.open) return;
    this.#drop();
    this.#title.textContent = this.#status.textContent = "";
    if (history.state !== OPEN || this.#isGoingBack) return;
    this.#isGoingBack = true;
    history.back();
  }

  #drop(): void {
    this.#opening?.abort();
    this.#essay = undefined;
    this.#actions.hidden = true;
    this.#body.replaceChildren();
  }

  async #show(index: number): Promise<void> {
    const labelled = this.#rows[index];
    if (!labelled) return;
    const { row, file, student } = labelled;
    this.#drop();
    const { signal } = (this.#opening = new AbortController());
    this.#index = index;
    this.#title.textContent = student || file;
    this.#position.textContent = say("position", { number: index + 1, count: this.#rows.length });
    this.#previous.ariaDisabled = String(index === 0);
    this.#next.ariaDisabled = String(index === this.#rows.length - 1);
    this.#status.textContent = STRINGS.opening;
    try {
      const opened = await Readers.lend((readers) => this.batch.open(row, readers, signal), signal);
      if (signal.aborted) return;
      this.#essay = { ...opened, name: file, student };
      this.#status.textContent = say("readFrom", { name: file });
      this.#actions.hidden = false;
      const shown = { report: opened.report, text: opened.document.text, exclude: assignment.value };
      this.#body.append(
        Object.assign(h("pivotmark-report", { shade: "none", demo: detector.value!.isDemo }), shown),
      );
    } catch (error) {
      if (!signal.aborted) this.#status.textContent = reasonOf(error);
    }
  }

  #saveText(): void {
    if (this.#essay) download(`${this.#essay.name}.txt`, this.#essay.document.text, "text/plain");
  }
}
