import { h } from "../../js/dom/build.js";
import { button } from "../../js/dom/button.js";
import { PRIVATE } from "../../js/dom/private.js";
import { describeError } from "../../js/words/errors.js";
import { field } from "./controls.js";
import { codeOf, FAILED, type Job, type Message, type Status } from "./status.js";
import { pageLanguage, word } from "./words.js";

type Attempt = (job: Job, passphrase?: string) => Promise<Message | void>;

/** Opens profiles, and asks for the passphrase of one that turns out to be locked. */
export class Opener {
  readonly #input = h("input", { type: "password", required: true, ...PRIVATE });
  readonly element = h(
    "form",
    { class: "row unlock", hidden: true },
    field(word("passphrase"), this.#input),
    h("button", { class: "primary" }, word("unlock")),
    button(word("cancel"), () => this.cancel()),
  );

  /** `opensFrom` gets the focus back when the passphrase form goes. */
  constructor(
    private readonly status: Status,
    private readonly opensFrom: { focus(): void },
  ) {}

  open(name: string, attempt: Attempt): Promise<void> {
    const tryWith = (passphrase?: string): Promise<void> =>
      this.status.run(word("opening", { name }), async (job) => {
        try {
          return await attempt(job, passphrase);
        } catch (error) {
          const [code, cause] = [codeOf(error), describeError(error, pageLanguage())];
          if (job.signal.aborted || code === "aborted") return;
          if (code !== "passphrase-needed" && code !== "wrong-passphrase") {
            return [FAILED, word("notOpened", { name, cause })];
          }
          this.element.hidden = false;
          this.#input.value = passphrase ?? "";
          this.#input.focus();
          this.#input.select();
          return passphrase ? [FAILED, cause] : [word("locked", { name })];
        }
      });
    this.element.onsubmit = (event) => {
      event.preventDefault();
      const passphrase = this.#input.value;
      this.cancel();
      void tryWith(passphrase);
    };
    this.cancel();
    return tryWith();
  }

  cancel(): void {
    if (this.element.contains(document.activeElement)) this.opensFrom.focus();
    this.element.hidden = true;
    this.#input.value = "";
    this.status.say();
  }
}
