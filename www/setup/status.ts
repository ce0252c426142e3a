import type { Progress } from "pivotmark";
import { h } from "../../js/dom/build.js";
import { paragraph } from "./controls.js";
import { type Phrase, word } from "./words.js";

/** How a notice looks, if it is more than plain news. Each has a sign as well as a colour. */
interface Tone {
  tone: string;
}

export const DONE: Tone = { tone: "done" };
export const CAUTION: Tone = { tone: "caution" };
export const FAILED: Tone = { tone: "failed" };

/** A notice's tone, paragraphs and other parts. */
export type Message = (Tone | string | Node)[];

const isTone = (part: Message[number]): part is Tone => typeof part === "object" && "tone" in part;

export interface Job {
  signal: AbortSignal;
  onProgress(progress: Progress): void;
}

const STEPS: Partial<Record<Progress["step"], Phrase>> = {
  profile: "readingProfile",
  tokenizer: "loadingTokenizer",
  sample: "checkingSample",
};

export const codeOf = (error: unknown): unknown => (error as { code?: unknown }).code;

/** A live region for one job at a time: its progress, then its outcome or its error. */
export class Status {
  readonly element = h("div", { class: "setup-status", role: "status" });
  #job: AbortController | undefined;

  /** Shows a message, or nothing, and drops the job that is running. */
  say(...message: Message): void {
    this.#job?.abort();
    const parts = message.flatMap((part) =>
      isTone(part) ? [] : typeof part === "string" ? paragraph(part) : part,
    );
    const notice = h("div", { class: "notice", "data-tone": message.find(isTone)?.tone }, ...parts);
    this.element.replaceChildren(parts.length > 0 ? notice : "");
  }

  /** With no label, the job is too quick to need a progress bar. */
  async run(label: string | undefined, work: (job: Job) => Promise<Message | void>): Promise<void> {
    this.say();
    const { signal } = (this.#job = new AbortController());
    const [bar, words] = [
      h("progress", { "aria-label": word("progress") }),
      h("span", { class: "hint" }, label),
    ];
    if (label) this.element.replaceChildren(h("div", { class: "row" }, bar, words));
    const onProgress = ({ step, fraction }: Progress): void => {
      bar.value = fraction;
      if (STEPS[step]) words.textContent = word(STEPS[step]);
    };
    const outcome = await work({ signal, onProgress }).catch((error: Error) =>
      codeOf(error) === "aborted" ? [] : [FAILED, error.message],
    );
    if (!signal.aborted) this.say(...(outcome ?? []));
  }
}
