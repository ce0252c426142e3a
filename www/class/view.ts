// Checks a whole class.
import { h } from "../../js/dom/build.js";
import { PRIVATE } from "../../js/dom/private.js";
import { assignment, profile } from "../session.js";
import { Batch } from "./batch.js";
import "./class.css";
import { createPicker } from "./picker.js";
import { createResults } from "./results.js";

/** Results arrive far faster than anyone can read them. */
const REDRAW_MS = 100;
/** How long the assignment must stay unchanged before the class is checked again. */
const TYPING_PAUSE_MS = 400;

const LEAD =
  "Looks for the watermark of the AI system whose key is loaded. It cannot see text from ChatGPT, Gemini or Claude. The files are read on this device, and are not stored.";
const NOTHING = "There were no documents in that. Add the students’ files, or the zip that holds them.";

export function mount(root: HTMLElement): void {
  let redraw: ReturnType<typeof setTimeout> | undefined;
  let typing: ReturnType<typeof setTimeout> | undefined;
  const nothing = h("p", { class: "notice", role: "status" });
  const draw = (): void => {
    clearTimeout(redraw);
    redraw = undefined;
    nothing.textContent = batch.addedNothing ? NOTHING : "";
    results.draw();
  };
  const batch = new Batch(() => (redraw ??= setTimeout(draw, REDRAW_MS)));
  const results = createResults(batch, () => picker.querySelector("button")!.focus());
  const picker = createPicker(root, (uploads) => {
    results.unfilter();
    batch.add(uploads);
    draw();
  });

  const recheck = (delay: number): void => {
    results.closeEssay();
    batch.recheck(undefined);
    draw();
    clearTimeout(typing);
    typing = setTimeout(
      () => batch.recheck(profile.value && { detector: profile.value.detector, exclude: assignment.value }),
      delay,
    );
  };
  assignment.watch(() => recheck(TYPING_PAUSE_MS));
  profile.watch(() => recheck(0));

  root.classList.add("class-view");
  root.append(
    h("h1", {}, "Check a class"),
    h("p", { class: "lead" }, LEAD),
    picker,
    nothing,
    assignmentField(),
    results.element,
  );
}

function assignmentField(): HTMLElement {
  const help = "Paste the question or template that every student was given. Its words are then not scored.";
  const input: HTMLTextAreaElement = h("textarea", {
    rows: 4,
    ...PRIVATE,
    "aria-label": "Assignment text to ignore",
    oninput: () => assignment.set(input.value),
  });
  const summary = h("summary");
  assignment.watch((text) => {
    if (input.value !== text) input.value = text;
    summary.textContent = `Assignment text to ignore${text.trim() && " (in use)"}`;
  });
  return h("details", {}, summary, h("p", { class: "hint" }, help), input);
}
