// The result file of an essay that the page has checked.
import { createResult, resultFileNamer, resultParts, type ResultSource } from "pivotmark/result";
import { h } from "../../js/dom/build.js";
import { button } from "../../js/dom/button.js";
import { download } from "../../js/dom/download.js";
import { assignment, detector } from "../session.js";
import { reasonOf, say, STRINGS } from "../strings.js";
import { printResults } from "./print.js";

/** Checked under the profile and the assignment text that are now in use. */
export type CheckedEssay = Pick<ResultSource, "name" | "student" | "file" | "document" | "report">;

export function sourceOf(essay: CheckedEssay): ResultSource {
  return {
    ...essay,
    detector: detector.value!,
    options: { exclude: assignment.value },
    demo: detector.value!.isDemo,
    lang: STRINGS.locale,
  };
}

/** A server makes the file itself, since it signs only its own checks. */
export async function resultFileOf(source: ResultSource, signal?: AbortSignal): Promise<string> {
  const { document, name, student, file, options } = source;
  const fields = { name, student, file, exclude: options?.exclude, lang: STRINGS.locale, signal };
  return detector.value!.createResult?.(document, fields) ?? createResult(source);
}

/** The buttons that print and save the result of whichever essay is shown, and a place to say that one failed. */
export function resultButtons(shown: () => CheckedEssay | undefined): HTMLElement[] {
  const failure = h("span", { class: "notice", role: "alert", hidden: true });
  const action = (label: string, act: (source: ResultSource) => unknown): HTMLButtonElement => {
    let isBusy = false;
    const onclick = async (): Promise<void> => {
      const essay = shown();
      if (!essay || isBusy) return;
      isBusy = failure.hidden = true;
      try {
        await act(sourceOf(essay));
      } catch (error) {
        Object.assign(failure, {
          hidden: false,
          textContent: say("actionFailed", { reason: reasonOf(error) }),
        });
      }
      isBusy = false;
    };
    return button(label, onclick);
  };
  return [
    action(STRINGS.printReport, (source) => printResults([resultParts(source)])),
    action(STRINGS.saveResult, async (source) =>
      download(resultFileNamer()(source), await resultFileOf(source), "text/html"),
    ),
    failure,
  ];
}
