// Checks a whole class.
import { h, setText } from "../../js/dom/build.js";
import { button } from "../../js/dom/button.js";
import { PRIVATE } from "../../js/dom/private.js";
import { withoutOwnFiles } from "../files/own-files.js";
import { chooser, dropZone, takeDrops } from "../files/picker.js";
import type { Upload } from "../files/uploads.js";
import { checking } from "../model/second-look.js";
import { assignment, detector, warnBeforeLeaving } from "../session.js";
import { say, STRINGS } from "../strings.js";
import { Batch } from "./batch.js";
import "./class.css";
import { createResults } from "./results.js";
import { isSample, sampleClass } from "./sample-class.js";

/** Results arrive far faster than anyone can read them. */
const REDRAW_MS = 100;
/** How long the assignment must stay unchanged before the class is checked again. */
const TYPING_PAUSE_MS = 400;

export function mount(root: HTMLElement): void {
  let redraw: ReturnType<typeof setTimeout> | undefined;
  let typing: ReturnType<typeof setTimeout> | undefined;
  const batch = new Batch(() => (redraw ??= setTimeout(draw, REDRAW_MS)));
  const ignored = assignmentField();
  const results = createResults(batch, {
    onRemoved: () => (draw(), (undo.hidden ? firstControl() : undo).focus({ preventScroll: true })),
    onIgnored: () => Object.assign(ignored, { open: true }).querySelector("summary")!.focus(),
  });

  async function add(given: Upload[]): Promise<void> {
    const uploads = await withoutOwnFiles(given);
    if (!uploads) return;
    results.unfilter();
    results.withdraw();
    // The sample class makes way for a real one.
    batch.rows = batch.rows.filter((row) => !isSample(row));
    batch.add(uploads);
    draw();
  }
  const sample = button(STRINGS.sampleClass, () => (firstControl().focus(), add(sampleClass())));
  const choosers = [chooser(STRINGS.chooseFiles, "files", add), chooser(STRINGS.chooseFolder, "folder", add)];
  const zone = dropZone(STRINGS.dropHere, STRINGS.dropHint, ...choosers.flat(), sample);
  const firstControl = (): HTMLElement => zone.querySelector("button")!;
  const remark = h("p", { class: "notice", role: "status" });
  const lost = h("span", { role: "status" });
  const undo = button("", () => (batch.loss!.undo(), draw(), firstControl().focus({ preventScroll: true })));
  const loss = h("div", { class: "row class-loss" }, lost, undo);

  function draw(): void {
    clearTimeout(redraw);
    redraw = undefined;
    setText(
      remark,
      batch.addedNothing ? STRINGS.noDocuments : batch.rows.some(isSample) ? STRINGS.sampleClassIs : "",
    );
    sample.hidden = !detector.value?.isDemo || Boolean(detector.value.server) || batch.rows.length > 0;
    setText(lost, batch.loss ? say(batch.loss.kind, { count: batch.loss.count }) : "");
    undo.textContent = batch.loss?.kind === "replaced" ? STRINGS.undoReplacement : STRINGS.undoRemoval;
    undo.hidden = !loss.classList.toggle("notice", Boolean(batch.loss));
    results.draw();
  }

  const recheck = (delay: number): void => {
    results.withdraw();
    batch.recheck(undefined);
    draw();
    clearTimeout(typing);
    typing = setTimeout(
      () => batch.recheck(checking.value && { detector: checking.value, exclude: assignment.value }),
      delay,
    );
  };
  assignment.watch(() => recheck(TYPING_PAUSE_MS));
  checking.watch(() => recheck(0));
  takeDrops(root, add);
  warnBeforeLeaving(() => !batch.rows.every(isSample));

  root.classList.add("class-view");
  root.append(
    h("h1", {}, STRINGS.classTitle),
    h("p", { class: "lead" }, STRINGS.classLead),
    zone,
    remark,
    ignored,
    loss,
    results.element,
  );
}

function assignmentField(): HTMLDetailsElement {
  const input: HTMLTextAreaElement = h("textarea", {
    rows: 4,
    ...PRIVATE,
    "aria-label": STRINGS.assignment,
    oninput: () => assignment.set(input.value),
  });
  const summary = h("summary");
  assignment.watch((text) => {
    if (input.value !== text) input.value = text;
    summary.textContent = text.trim() ? STRINGS.assignmentInUse : STRINGS.assignment;
  });
  return h("details", {}, summary, h("p", { class: "hint" }, STRINGS.assignmentHint), input);
}
