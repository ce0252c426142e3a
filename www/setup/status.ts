import type { Progress } from "pivotmark";
import { h } from "../../js/dom/build.js";
import { paragraph } from "./controls.js";

/** Paragraphs and other parts of a notice. */
export type Message = (string | Node)[];

export interface Job {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

const STEPS: Partial<Record<Progress["step"], string>> = {
  profile: "Reading the profile…",
  tokenizer: "Loading the tokenizer…",
  sample: "Checking the profile's marked sample…",
};

export const codeOf = (error: unknown): unknown => (error as { code?: unknown }).code;

/** A live region for one job at a time: its progress, then its outcome or its error. */
export class Status {
  readonly element = h("div", { class: "setup-status", role: "status" });
  #job: AbortController | undefined;

  /** Shows a message, or nothing, and drops the job that is running. */
  say(...message: Message): void {
    this.#job?.abort();
    const parts = message.map((part) => (typeof part === "string" ? paragraph(part) : part));
    this.element.replaceChildren(parts.length > 0 ? h("div", { class: "notice" }, ...parts) : "");
  }

  /** With no label, the job is too quick to need a progress bar. */
  async run(label: string | undefined, work: (job: Job) => Promise<Message | void>): Promise<void> {
    this.say();
    const { signal } = (this.#job = new AbortController());
    const [bar, words] = [h("progress", { "aria-label": "Progress" }), h("span", { class: "hint" }, label)];
    if (label) this.element.replaceChildren(h("div", { class: "row" }, bar, words));
    const onProgress = ({ step, fraction }: Progress): void => {
      bar.value = fraction;
      words.textContent = STEPS[step] ?? words.textContent;
    };
    const outcome = await work({ signal, onProgress }).catch((error: Error) =>
      codeOf(error) === "aborted" ? [] : [error.message],
    );
    if (!signal.aborted) this.say(...(outcome ?? []));
  }
}
