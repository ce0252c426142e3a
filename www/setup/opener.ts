import { h } from "../../js/dom/build.js";
import { PRIVATE } from "../../js/dom/private.js";
import { button, field } from "./controls.js";
import { codeOf, type Job, type Message, type Status } from "./status.js";

type Attempt = (job: Job, passphrase?: string) => Promise<Message | void>;

/** Opens profiles, and asks for the passphrase of one that turns out to be locked. */
export class Opener {
  readonly #input = h("input", { type: "password", required: true, ...PRIVATE });
  readonly element = h(
    "form",
    { class: "row unlock", hidden: true },
    field("Passphrase", this.#input),
    h("button", { class: "primary" }, "Unlock"),
    button("Cancel", () => this.cancel()),
  );

  /** `opensFrom` gets the focus back when the passphrase form goes. */
  constructor(
    private readonly status: Status,
    private readonly opensFrom: { focus(): void },
  ) {}

  open(name: string, attempt: Attempt): Promise<void> {
    const tryWith = (passphrase?: string): Promise<void> =>
      this.status.run(`Opening “${name}”…`, async (job) => {
        try {
          return await attempt(job, passphrase);
        } catch (error) {
          const code = codeOf(error);
          if (job.signal.aborted || code === "aborted") return;
          if (code !== "passphrase-needed" && code !== "wrong-passphrase") {
            return [`“${name}” was not opened. ${(error as Error).message}`];
          }
          this.element.hidden = false;
          this.#input.value = passphrase ?? "";
          this.#input.focus();
          this.#input.select();
          return [
            passphrase ? (error as Error).message : `“${name}” is locked. Type its passphrase to use it.`,
          ];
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
