// <pivotmark-checker>: paste a text, and its report follows. The work is done in a worker.
import type { Document } from "../document.js";
import { applyStrings, h } from "../dom/build.js";
import { download } from "../dom/download.js";
import {
  createWorkerDetector,
  LIMITS,
  PivotmarkError,
  type Report,
  type WorkerDetector,
  type WorkerDetectorOptions,
} from "../index.js";
import { CHECKER_STRINGS, type CheckerStrings, checkerStrings } from "../words/checker-strings.js";
import { fill, withOverrides } from "../words/format.js";
import { adoptStyles, define, ElementBase, languageOf, observe } from "./base.js";
import { CheckerForm, type Sample } from "./checker-form.js";
import { checkingCard, failureCard, introCard, progressLine } from "./checker-status.js";
import css from "./checker.css";
import { type Checked, Explorer, type TextDetector } from "./explorer.js";
import "./report.js";

export { CHECKER_STRINGS, type CheckerStrings, type Sample, type TextDetector };

export interface CheckerEvents {
  /** The user changed one of the two texts. */
  "pivotmark-edit": CustomEvent<{ text: string; exclude: string }>;
  /** A check finished. */
  "pivotmark-report": CustomEvent<{ report: Report; text: string }>;
  /** Loading or a check failed. */
  "pivotmark-error": CustomEvent<{ error: unknown }>;
}

const SOURCE = ["detector", "profile", "tokenizer", "passphrase"] as const;
const PROPERTIES = [...SOURCE, "text", "document", "exclude", "samples", "demo", "strings"] as const;

/** After a keystroke the last report stays this long at most, so that typing does not flicker. */
const KEYSTROKE_GRACE_MS = 200;

/** A server counts and logs every check, so it gets a text only once the typing has paused this long. */
const TYPING_PAUSE_MS = 700;

const isKeystroke = (before: string, after: string): boolean => Math.abs(after.length - before.length) <= 8;

export class PivotmarkChecker extends ElementBase {
  static readonly observedAttributes: string[] = ["demo", "lang"];

  /** From `createWorkerDetector` or `connectDetector`. It stays the caller's to dispose of, and `profile` is then not used. */
  declare detector: TextDetector | undefined;
  /** With these three, as for `createWorkerDetector`, the element keeps a worker while it is in the page. */
  declare profile: WorkerDetectorOptions["profile"] | undefined;
  declare tokenizer: WorkerDetectorOptions["tokenizer"];
  declare passphrase: string | undefined;
  declare text: string | undefined;
  /** The text with its formatting, as `openDocument` gives it. Setting it sets `text`, and it follows edits. */
  declare document: Document | undefined;
  /** The assignment text to ignore. */
  declare exclude: string | undefined;
  declare samples: readonly Sample[] | undefined;
  /** Says that the key is public, and that a result tells nothing about a real essay. */
  declare demo: boolean | undefined;
  declare strings: Partial<CheckerStrings> | undefined;

  readonly #root = this.attachShadow({ mode: "open" });
  readonly #form = new CheckerForm(
    () => this.#onEdit(),
    () => this.#refuseHugePaste(),
  );
  readonly #status = h("div", { class: "status", part: "status" });
  readonly #explorer = new Explorer();
  readonly #view = h(
    "pivotmark-report",
    { exportparts: "verdict, heatmap, text, chart" },
    h(
      "div",
      { slot: "actions", class: "row" },
      h("slot", { name: "actions" }),
      h("button", { type: "button", "data-string": "save", onclick: () => this.#save() }),
    ),
  );
  readonly #properties = observe(this as PivotmarkChecker, PROPERTIES, (changed) => this.#update(changed));
  #strings = CHECKER_STRINGS;
  #own: WorkerDetector | undefined;
  #loading: { stop: AbortController; fraction: number } | undefined;
  #checking: AbortController | undefined;
  #checked: Checked | undefined;
  #failure: { error: unknown; whileLoading: boolean } | undefined;
  #progress: number | undefined;
  /** The user put in a whole text, and waits for its verdict. */
  #isAwaited = false;
  #grace: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    super();
    const parts = [this.#form.element, this.#status, this.#view, this.#explorer.element];
    this.#root.append(h("div", { class: "checker" }, ...parts));
  }

  /** The report on the present text, once there is one. */
  get report(): Report | undefined {
    return this.#checking ? undefined : this.#checked?.report;
  }

  connectedCallback(): void {
    adoptStyles(this.#root, css);
    this.#properties.flush();
    this.#update(new Set());
    if (!this.#own && !this.#loading && !this.#checking && !this.#checked) this.#load();
  }

  disconnectedCallback(): void {
    // An element that is only being moved is back by then, and keeps its worker.
    queueMicrotask(() => this.isConnected || this.#load());
  }

  attributeChangedCallback(name: "demo" | "lang", _: string | null, value: string | null): void {
    if (name === "lang") this.#update(new Set());
    else this[name] = value !== null;
  }

  #update(changed: Set<(typeof PROPERTIES)[number]>): void {
    const { essay, exclude } = this.#form;
    this.#takeEssay(changed);
    if (changed.has("exclude") && exclude.value !== this.exclude) exclude.value = this.exclude ?? "";
    if (changed.has("samples")) this.#form.showSamples(this.samples ?? []);
    this.#strings = withOverrides(checkerStrings(languageOf(this)), this.strings);
    applyStrings(this.#root, this.#strings);
    essay.placeholder = this.#strings.essayPlaceholder;

    if (SOURCE.some((name) => changed.has(name))) this.#load();
    else if (changed.has("text") || changed.has("document") || changed.has("exclude")) void this.#check();
    else this.#render();
  }

  /** Brings the box, `text` and `document` in line with the one of them that changed. */
  #takeEssay(changed: Set<(typeof PROPERTIES)[number]>): void {
    const form = this.#form;
    const text = this.text ?? "";
    if (changed.has("document") && this.document && this.document !== form.document) {
      form.replace(this.document);
      this.#isAwaited = this.isConnected;
      this.#properties.setQuietly({ text: form.document.text });
    } else if (changed.has("text") && text !== form.document.text) form.setText(text);
    this.#properties.setQuietly({ document: form.document });
  }

  #onEdit(): void {
    const [{ document }, exclude] = [this.#form, this.#form.exclude.value];
    const { text } = document;
    if (document === this.document && exclude === this.exclude) return;
    this.#isAwaited = !isKeystroke(this.text ?? "", text);
    [this.text, this.document, this.exclude] = [text, document, exclude];
    this.#properties.flush();
    this.#emit("pivotmark-edit", { text, exclude });
  }

  /** Lets go of the last detector, and makes one if the element is in the page and needs its own. */
  #load(): void {
    this.#loading?.stop.abort();
    this.#own?.dispose();
    this.#loading = this.#own = this.#checked = this.#failure = undefined;
    const { profile, tokenizer, passphrase } = this;
    if (this.isConnected && !this.detector && profile) void this.#open({ profile, tokenizer, passphrase });
    void this.#check();
  }

  async #open(source: WorkerDetectorOptions): Promise<void> {
    const loading = (this.#loading = { stop: new AbortController(), fraction: 0 });
    const { signal } = loading.stop;
    const onProgress = ({ fraction }: { fraction: number }): void => {
      loading.fraction = fraction;
      this.#render();
    };
    try {
      const detector = await createWorkerDetector({ ...source, signal, onProgress });
      if (signal.aborted) return detector.dispose();
      [this.#own, this.#loading] = [detector, undefined];
      void this.#check();
    } catch (error) {
      if (signal.aborted) return;
      this.#loading = undefined;
      this.#fail(error, true);
    }
  }

  async #check(): Promise<void> {
    const [{ document }, exclude] = [this.#form, this.#form.exclude.value];
    const { text } = document;
    const detector: TextDetector | undefined = this.isConnected ? (this.detector ?? this.#own) : undefined;
    this.#checking?.abort();
    this.#explorer.stop();
    if (!this.#failure?.whileLoading) this.#failure = undefined;
    if (!detector || !text) return this.#settle(undefined);

    const { signal } = (this.#checking = new AbortController());
    const withdraw = (): void => {
      this.#checked = undefined;
      this.#render();
    };
    const onProgress = ({ fraction }: { fraction: number }): void => {
      if (signal.aborted || fraction === 0 || fraction === 1) return;
      const bar = this.#progress !== undefined && this.#status.querySelector("progress");
      this.#progress = fraction;
      // Drawing the card again would take its button from under a click.
      if (bar) bar.value = fraction;
      else withdraw();
    };
    this.#progress = undefined;
    if (this.#checked && isKeystroke(this.#checked.document.text, text))
      this.#grace ??= setTimeout(withdraw, KEYSTROKE_GRACE_MS);
    else withdraw();
    try {
      if (detector.server && !this.#isAwaited)
        await new Promise((resolve) => setTimeout(resolve, TYPING_PAUSE_MS));
      if (signal.aborted) return;
      const report = (await detector.detect(document, { exclude, signal, onProgress })) as Report;
      if (signal.aborted) return;
      this.#settle({ detector, document, exclude, report });
      if (this.#isAwaited) queueMicrotask(() => this.#revealVerdict());
      this.#emit("pivotmark-report", { report, text });
    } catch (error) {
      if (!signal.aborted) this.#fail(error, false);
    }
  }

  #cancel(): void {
    this.#checking?.abort();
    this.#fail(new PivotmarkError("aborted", this.#strings.checkCancelled), false);
    this.#status.querySelector("button")!.focus();
  }

  #fail(error: unknown, whileLoading: boolean): void {
    this.#failure = { error, whileLoading };
    this.#settle(undefined);
    this.#emit("pivotmark-error", { error });
  }

  #settle(checked: Checked | undefined): void {
    clearTimeout(this.#grace);
    [this.#checked, this.#checking, this.#grace] = [checked, undefined, undefined];
    this.#render();
  }

  #render(): void {
    const [checked, strings] = [this.#checked, this.#strings];
    const { report, document, exclude } = checked ?? {};
    Object.assign(this.#view, { report, text: document?.text, exclude, demo: this.demo, strings });
    this.#status.replaceChildren(checked ? "" : this.#statusCard());
    this.#explorer.show(checked, strings);
  }

  #statusCard(): HTMLElement {
    const [failure, strings] = [this.#failure, this.#strings];
    if (failure) {
      return failureCard(failure.error, strings, () => {
        this.#form.essay.focus();
        if (failure.whileLoading) this.#load();
        else void this.#check();
      });
    }
    if (this.#checking) return checkingCard(this.#progress, strings, () => this.#cancel());
    if (this.#loading) return introCard(strings, progressLine(strings.loading, this.#loading.fraction));
    if (this.#form.essay.value) return introCard(strings, h("p", { class: "notice" }, strings.noProfile));
    const server = this.detector?.server;
    return introCard(
      server ? { ...strings, introPrivacy: fill(strings.introSent, { server }, strings.locale) } : strings,
    );
  }

  /** On a narrow screen the verdict stands under the form, where it would go unseen. */
  #revealVerdict(): void {
    this.#isAwaited = false;
    const verdict = this.#view.shadowRoot!.querySelector("[part=verdict]")!;
    const form = this.#form.element.getBoundingClientRect();
    const isFormOnScreen = form.bottom > 0 && form.top < innerHeight;
    if (isFormOnScreen && verdict.getBoundingClientRect().top >= form.bottom)
      verdict.scrollIntoView({ block: "nearest" });
  }

  #refuseHugePaste(): void {
    this.#checking?.abort();
    const { pasteTooLong, locale } = this.#strings;
    const message = fill(pasteTooLong, { limit: LIMITS.textBytes / 2 ** 20 }, locale);
    this.#fail(new PivotmarkError("too-large", message), this.#failure?.whileLoading ?? false);
  }

  #save(): void {
    if (this.report) download("pivotmark-report.json", JSON.stringify(this.report), "application/json");
  }

  #emit<Name extends keyof CheckerEvents>(name: Name, detail: CheckerEvents[Name]["detail"]): void {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: true, composed: true }));
  }
}

define("pivotmark-checker", PivotmarkChecker);

declare global {
  interface HTMLElementTagNameMap {
    "pivotmark-checker": PivotmarkChecker;
  }
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type
  interface HTMLElementEventMap extends CheckerEvents {}
}
