// What the profile bar does with the one profile that this device remembers, and what it says of that.
import { button } from "../../js/dom/button.js";
import { type ActiveProfile, type Source, Store } from "../session.js";
import { forget, onChangeElsewhere, recall, remember, type Remembered } from "./memory.js";
import { FAILED, type Message } from "./status.js";
import { word } from "./words.js";

export const remembered = new Store<Remembered | undefined>(undefined);

export const nameOf = ({ detector }: ActiveProfile): string => detector.name ?? word("unnamed");

/** By their contents, since what is read from storage is a copy. */
function isSame(a: Source["profile" | "tokenizer"], b: Source["profile" | "tokenizer"]): boolean {
  if (a === b) return true;
  const [first, second] = [a, b].map((data) =>
    data instanceof Uint8Array
      ? data
      : new TextEncoder().encode(typeof data === "string" ? data : JSON.stringify(data)),
  );
  return first!.length === second!.length && first!.every((byte, at) => byte === second![at]);
}

export function isRemembered({ source }: ActiveProfile): boolean {
  const stored = remembered.value?.source;
  return (
    stored !== undefined &&
    isSame(source.profile, stored.profile) &&
    isSame(source.tokenizer, stored.tokenizer)
  );
}

/** Reads the storage now, and again whenever another tab changes it. */
export async function startRecalling(): Promise<void> {
  remembered.set(await recall());
  onChangeElsewhere(() =>
    recall().then(
      (found) => remembered.set(found),
      () => {},
    ),
  );
}

async function store(profile: Remembered, success: Message): Promise<Message> {
  try {
    remembered.set(await remember(profile));
    return success;
  } catch {
    return [FAILED, word("cannotStore")];
  }
}

/** What is stored may be the only copy of a key, so it can be put back until the message goes. */
function undoButton(earlier: Remembered, say: (message: Message) => void): HTMLElement {
  return button(word("undo"), async () =>
    say(await store(earlier, [word("restored", { name: earlier.name })])),
  );
}

export async function rememberProfile(active: ActiveProfile, say: (message: Message) => void): Promise<void> {
  const earlier = remembered.value;
  const stored = word(active.source.passphrase ? "storedLocked" : "storedOpen");
  const message = earlier
    ? [word("replaced", { name: earlier.name }), stored, undoButton(earlier, say)]
    : [stored];
  say(await store({ ...active, name: nameOf(active) }, message));
}

/** A file under the remembered one's name is its successor. Left in storage, the old keys would be back at the next visit. */
export function isUpdate(active: ActiveProfile): boolean {
  return (
    active.detector.id !== undefined && nameOf(active) === remembered.value?.name && !isRemembered(active)
  );
}

export async function forgetProfile(say: (message: Message) => void): Promise<void> {
  const earlier = remembered.value!;
  try {
    await forget();
    remembered.set(undefined);
    say([word("forgotten"), undoButton(earlier, say)]);
  } catch {
    say([FAILED, word("cannotDelete")]);
  }
}
