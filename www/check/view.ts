// The first view: one essay.
import "pivotmark/checker-element";
import type { Document } from "pivotmark/files";
import { h } from "../../js/dom/build.js";
import { SAMPLES } from "../demo.js";
import { withoutOwnFiles } from "../files/own-files.js";
import { chooser, takeDrops } from "../files/picker.js";
import { Readers } from "../files/reading/readers.js";
import { displayName, type Upload } from "../files/uploads.js";
import { checking } from "../model/second-look.js";
import { printsAs } from "../result/print.js";
import { type CheckedEssay, resultButtons, sourceOf } from "../result/result-file.js";
import { assignment, warnBeforeLeaving } from "../session.js";
import { reasonOf, say, STRINGS } from "../strings.js";
import "./check.css";

const DEMO_SAMPLES = [
  { label: STRINGS.sampleMarked, description: STRINGS.sampleMarkedIs, text: SAMPLES.marked },
  { label: STRINGS.sampleUnmarked, description: STRINGS.sampleUnmarkedIs, text: SAMPLES.unmarked },
  { label: STRINGS.sampleAnotherKey, description: STRINGS.sampleAnotherKeyIs, text: SAMPLES.anotherKey },
];

interface Opened {
  name: string;
  student?: string;
  file: Uint8Array;
  document: Document;
}

async function openOnly(uploads: Upload[], readers: Readers): Promise<Opened> {
  const [upload] = uploads;
  const listing = upload ? await readers.list(upload) : [];
  if (uploads.length > 1 || listing.length > 1) throw new Error(STRINGS.severalDocuments);
  const [entry] = listing;
  if (!entry || entry.reason) throw new Error(entry?.reason ?? STRINGS.noDocuments);
  const { name, student } = entry;
  return { name, student, file: await readers.bytes(entry), document: await readers.read(entry) };
}

export function mount(root: HTMLElement): void {
  /** By their documents, so a file's name and hash go with its unchanged text alone. */
  const files = new WeakMap<Document, Opened>();
  let opening: AbortController | undefined;
  const status = h("span", { class: "hint", role: "status" });
  const nameSource = (): void => {
    const opened = files.get(checker.document!);
    status.textContent = opened ? say("readFrom", { name: displayName(opened.name) }) : "";
  };
  const shown = (): CheckedEssay | undefined => {
    const { report, document } = checker;
    return report && document && { name: STRINGS.pastedText, ...files.get(document), document, report };
  };

  async function open(given: Upload[]): Promise<void> {
    const uploads = await withoutOwnFiles(given);
    if (!uploads) return;
    opening?.abort();
    const { signal } = (opening = new AbortController());
    Object.assign(status, { className: "hint", textContent: STRINGS.opening });
    try {
      const opened = await Readers.lend((readers) => openOnly(uploads, readers), signal);
      if (signal.aborted) return;
      files.set((checker.document = opened.document), opened);
      nameSource();
    } catch (error) {
      if (signal.aborted) return;
      const name = displayName(uploads[0]?.path ?? "");
      Object.assign(status, {
        className: "notice",
        textContent: say("notOpened", { name, reason: reasonOf(error) }),
      });
    }
  }

  const checker = h(
    "pivotmark-checker",
    {},
    h("div", { slot: "source", class: "row" }, ...chooser(STRINGS.openFile, "file", open), status),
    ...resultButtons(shown).map((control) => Object.assign(control, { slot: "actions" })),
  );
  checker.addEventListener("pivotmark-edit", ({ detail }) => {
    opening?.abort();
    status.className = "hint";
    nameSource();
    if (detail.exclude !== assignment.value) assignment.set(detail.exclude);
  });
  assignment.watch((exclude) => (checker.exclude = exclude));
  checking.watch((active) => {
    Object.assign(checker, {
      detector: active,
      demo: active?.isDemo,
      samples: active?.isDemo && !active.server ? DEMO_SAMPLES : [],
    });
  });
  takeDrops(root, open);
  printsAs(() => {
    const essay = root.hidden ? undefined : shown();
    return essay && sourceOf(essay);
  });
  warnBeforeLeaving(
    () => Boolean(checker.text?.trim()) && !DEMO_SAMPLES.some(({ text }) => text === checker.text),
  );
  root.replaceChildren(h("h1", {}, STRINGS.checkTitle), checker);
}
