// The strip above the views: which profile is in use, and the ways to change it.
import "./setup.css";
import { LIMITS } from "pivotmark";
import { isProfileFile, listFormats } from "pivotmark/setup";
import { DEMO } from "../demo.js";
import { h } from "../../js/dom/build.js";
import { button } from "../../js/dom/button.js";
import { type ActiveProfile, droppedProfile, profile, type Source, useProfile } from "../session.js";
import { filePicker, readFile } from "./controls.js";
import type { Remembered } from "./memory.js";
import { Opener } from "./opener.js";
import {
  forgetProfile,
  isRemembered,
  isUpdate,
  nameOf,
  remembered,
  rememberProfile,
  startRecalling,
} from "./remembering.js";
import { type Job, type Message, Status } from "./status.js";
import { pageLanguage, word } from "./words.js";

function caveats(active: ActiveProfile | undefined): (string | false | undefined)[] {
  if (!active) return [word("noneNote")];
  if (active.isDemo) return [word("demoNote")];
  const { asOf } = active.source;
  const day =
    asOf && new Date(asOf).toLocaleDateString(pageLanguage(), { dateStyle: "long", timeZone: "UTC" });
  return [
    active.detector.exposure && word("guessableNote"),
    !active.isProved && word("unprovedNote"),
    day && word("asOfNote", { day }),
  ];
}

export function mount(root: HTMLElement): void {
  let ownChoice: Source | undefined;

  const [name, note, status] = [h("strong"), h("span", { class: "hint" }), new Status()];
  const picker = filePicker(word("open"), openFile);
  const opener = new Opener(status, picker);
  const say = (message: Message): void => {
    opener.cancel();
    status.say(...message);
  };
  const action = (act: () => unknown): HTMLButtonElement => button("", act, "quiet");
  const actions = {
    remember: action(() => rememberProfile(profile.value!, say)),
    recall: action(() => openRemembered(remembered.value!)),
    forget: action(() => forgetProfile(say)),
    demo: action(() => openDemo()),
  };
  const setUp = h("a", { href: "#setup" }, word("pasteConfig"));
  const day = h("input", { type: "date" });
  const dating = h(
    "form",
    { class: "row as-of", onsubmit: openAsOf },
    h("label", {}, word("asOf"), day),
    h("button", { class: "quiet" }, word("applyAsOf")),
  );

  function render(): void {
    const [active, stored] = [profile.value, remembered.value];
    const [isStored, isTheDemo] = [active !== undefined && isRemembered(active), active?.source === DEMO];
    const focused = Object.values(actions).find((control) => control === document.activeElement);
    name.textContent = isTheDemo ? word("demoName") : active ? nameOf(active) : word("none");
    const notes = [...caveats(active), isStored && word("rememberedNote")].filter(Boolean);
    note.textContent = notes.map((text) => ` · ${text}`).join("");
    actions.remember.hidden = !active || isTheDemo || isStored;
    actions.remember.textContent = word(stored ? "rememberInstead" : "remember");
    actions.recall.hidden = !stored || isStored;
    actions.recall.textContent = word("recall", { name: stored?.name ?? "" });
    actions.forget.hidden = !stored;
    actions.forget.textContent = word(isStored ? "forget" : "forgetNamed", { name: stored?.name ?? "" });
    actions.demo.hidden = isTheDemo;
    actions.demo.textContent = word("useDemo");
    // Whoever has a school's profile has no engine to configure.
    setUp.hidden = !isTheDemo || stored !== undefined;
    dating.hidden = !active?.detector.isDated;
    day.value = active?.source.asOf ?? "";
    if (focused?.hidden) picker.focus();
  }

  function use(source: Source, { signal, onProgress }: Job, isProved?: boolean): Promise<void> {
    signal.throwIfAborted();
    ownChoice = source;
    return useProfile(source, onProgress, isProved);
  }

  function openDemo(...afterwards: Message): Promise<void> {
    return opener.open(word("demoName"), (job) => use(DEMO, job).then(() => afterwards));
  }

  function openFile(file: File): Promise<void> {
    return opener.open(file.name, async (job, passphrase) => {
      const contents = await readFile(file, LIMITS.fileBytes);
      if (!isProfileFile(contents)) throw new Error(word("notAProfile"));
      await use({ profile: contents, passphrase }, job);
    });
  }

  function openAsOf(event: Event): Promise<void> {
    event.preventDefault();
    const [active, asOf] = [profile.value!, day.value || undefined];
    return opener.open(nameOf(active), (job) => use({ ...active.source, asOf }, job)).then(render);
  }

  /** If this fails, no profile is in use: the demo would answer "no watermark" to every real essay. */
  function openRemembered({ name, source, isProved }: Remembered): Promise<void> {
    return opener.open(name, (job, passphrase) => use({ ...source, passphrase }, job, isProved));
  }

  root.replaceChildren(
    h("p", { class: "profile-name" }, word("profile"), name, note),
    h("div", { class: "row" }, picker.element, ...Object.values(actions), setUp),
    dating,
    status.element,
    opener.element,
  );
  let shown: Source["profile"] | undefined;
  profile.watch((active) => {
    if (active?.source !== ownChoice) opener.cancel();
    // A change of date is no new file.
    if (active && active.source.profile !== shown && isUpdate(active)) void rememberProfile(active, say);
    shown = active?.source.profile;
    render();
  });
  remembered.watch(render);
  droppedProfile.watch((file) => file && openFile(file));
  // Any call compiles the wasm, which need not wait for the storage. If it fails, so will opening a profile.
  listFormats().catch(() => {});
  startRecalling().then(
    () => {
      if (ownChoice || profile.value) return;
      return remembered.value ? openRemembered(remembered.value) : openDemo();
    },
    () => openDemo(word("noStorage")),
  );
}
