// The result file of an essay that the page has checked.
import { createResult, resultFileNamer, resultParts, type ResultSource } from "pivotmark/result";
import { h } from "../../js/dom/build.js";
import { download } from "../../js/dom/download.js";
import { assignment, detector } from "../session.js";
import { STRINGS } from "../strings.js";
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

/** The buttons that print and save the result of whichever essay is shown. */
export function resultButtons(shown: () => CheckedEssay | undefined): HTMLButtonElement[] {
  const button = (label: string, act: (source: ResultSource) => void): HTMLButtonElement => {
    const onclick = (): void => {
      const essay = shown();
      if (essay) act(sourceOf(essay));
    };
    return h("button", { type: "button", onclick }, label);
  };
  return [
    button(STRINGS.printReport, (source) => printResults([resultParts(source)])),
    button(STRINGS.saveResult, (source) =>
      download(resultFileNamer()(source), createResult(source), "text/html"),
    ),
  ];
}
