// <pivotmark-checker>: paste a text, and its report follows. The work is done in a worker.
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
import { CHECKER_STRINGS, type CheckerStrings } from "../words/checker-strings.js";
import { fill, withOverrides } from "../words/format.js";
import { adoptStyles, define, ElementBase, observe } from "./base.js";
import { CheckerForm, type Sample } from "./checker-form.js";
import { failureCard, introCard, progressLine } from "./checker-status.js";
import css from "./checker.css";
import { type Checked, Explorer } from "./explorer.js";
import "./report.js";

export { CHECKER_STRINGS, type CheckerStrings, type Sample };

export interface CheckerEvents {
  /** The user changed one of the two texts. */
  "pivotmark-edit": CustomEvent<{ text: string; exclude: string }>;
  /** A check finished. */
  "pivotmark-report": CustomEvent<{ report: Report; text: string }>;
  /** Loading or a check failed. */
  "pivotmark-error": CustomEvent<{ error: unknown }>;
}

const SOURCE = ["detector", "profile", "tokenizer", "passphrase"] as const;
const PROPERTIES = [...SOURCE, "text", "exclude", "samples", "demo", "strings"] as const;

/** After a keystroke the last report stays this long at most, so that typing does not flicker. */
const KEYSTROKE_GRACE_MS = 200;

export class PivotmarkChecker extends ElementBase {
  static readonly observedAttributes: string[] = ["demo"];

  /** From `createWorkerDetector`. It stays the caller's to dispose of, and `profile` is then not used. */
  declare detector: WorkerDetector | undefined;
  /** With these three, as for `createWorkerDetector`, the element keeps a worker while it is in the page. */
  declare profile: WorkerDetectorOptions["profile"] | undefined;
  declare tokenizer: WorkerDetectorOptions["tokenizer"];
  declare passphrase: string | undefined;
  declare text: string | undefined;
  /** The assignment text to ignore. */
  declare exclude: string | undefined;
  declare samples: readonly Sample[] | undefined;
  /** Says that the key is public, and that a result tells nothing about a real essay. */
  declare demo: boolean | undefined;
  declare strings: Partial<CheckerStrings> | undefined;

  readonly #root = this.attachShadow({ mode: "open" });
  readonly #form = new CheckerForm(() => this.#onEdit());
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
  readonly #flush = observe(this as PivotmarkChecker, PROPERTIES, (changed) => this.#update(changed));
  #strings = CHECKER_STRINGS;
  #own: WorkerDetector | undefined;
  #loading: { stop: AbortController; fraction: number } | undefined;
  #checking: AbortController | undefined;
  #checked: Checked | undefined;
  #failure: { error: unknown; whileLoading: boolean } | undefined;
  #grace: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    super();
    const parts = [this.#form.element, this.#status, this.#view, this.#explorer.element];
    this.#root.append(h("div", { class: "checker" }, ...parts));
    this.#form.element.addEventListener("paste", (event) => this.#refuseHugePaste(event));
  }

  /** The report on the present text, once there is one. */
  get report(): Report | undefined {
    return this.#checking ? undefined : this.#checked?.report;
  }

  connectedCallback(): void {
    adoptStyles(this.#root, css);
    this.#flush();
    if (!this.#own && !this.#loading && !this.#checking && !this.#checked) this.#load();
  }

  disconnectedCallback(): void {
    // An element that is only being moved is back by then, and keeps its worker.
    queueMicrotask(() => this.isConnected || this.#load());
  }

  attributeChangedCallback(name: "demo", _: string | null, value: string | null): void {
    this[name] = value !== null;
  }

  #update(changed: Set<(typeof PROPERTIES)[number]>): void {
    const { essay, exclude } = this.#form;
    if (changed.has("text") && essay.value !== this.text) essay.value = this.text ?? "";
    if (changed.has("exclude") && exclude.value !== this.exclude) exclude.value = this.exclude ?? "";
    if (changed.has("samples")) this.#form.showSamples(this.samples ?? []);
    if (changed.has("strings")) this.#strings = withOverrides(CHECKER_STRINGS, this.strings);
    applyStrings(this.#root, this.#strings);
    essay.placeholder = this.#strings.essayPlaceholder;

    if (SOURCE.some((name) => changed.has(name))) this.#load();
    else if (changed.has("text") || changed.has("exclude")) void this.#check();
    else this.#render();
  }

  #onEdit(): void {
    const [text, exclude] = [this.#form.essay.value, this.#form.exclude.value];
    // Inserting several lines can fire an event for each.
    if (text === this.text && exclude === this.exclude) return;
    [this.text, this.exclude] = [text, exclude];
    this.#flush();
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
    const [text, exclude] = [this.#form.essay.value, this.#form.exclude.value];
    const detector = this.isConnected ? (this.detector ?? this.#own) : undefined;
    this.#checking?.abort();
    this.#explorer.stop();
    if (!this.#failure?.whileLoading) this.#failure = undefined;
    if (!detector || !text) return this.#settle(undefined);

    const { signal } = (this.#checking = new AbortController());
    const withdraw = (): void => {
      this.#checked = undefined;
      this.#render();
    };
    const isKeystroke = this.#checked && Math.abs(text.length - this.#checked.text.length) <= 8;
    if (isKeystroke) this.#grace ??= setTimeout(withdraw, KEYSTROKE_GRACE_MS);
    else withdraw();
    try {
      const report = await detector.detect(text, { exclude, signal });
      if (signal.aborted) return;
      this.#settle({ detector, text, exclude, report });
      this.#emit("pivotmark-report", { report, text });
    } catch (error) {
      if (!signal.aborted) this.#fail(error, false);
    }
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
    Object.assign(this.#view, { report: checked?.report, text: checked?.text, demo: this.demo, strings });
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
    if (this.#checking) return h("div", { class: "card" }, progressLine(strings.checking));
    if (this.#loading) return introCard(strings, progressLine(strings.loading, this.#loading.fraction));
    if (this.#form.essay.value) return introCard(strings, h("p", { class: "notice" }, strings.noProfile));
    return introCard(strings);
  }

  /** A text box takes minutes to lay out a text of that size. */
  #refuseHugePaste(event: ClipboardEvent): void {
    if ((event.clipboardData?.getData("text").length ?? 0) <= LIMITS.textBytes) return;
    event.preventDefault();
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
