import { h } from "../../js/dom/build.js";
import { button } from "../../js/dom/button.js";
import { assignment } from "../session.js";
import { say, STRINGS } from "../strings.js";
import type { Labelled } from "./labels.js";
import { sharedPassage } from "./shared-passage.js";

/** Says when flagged essays share a passage, and offers to ignore it. */
export function createSharedNotice(onIgnored: () => void): {
  element: HTMLElement;
  show(flagged: Labelled[]): void;
} {
  const element = h("div", { class: "notice shared" });
  let drawn: unknown[] = [];
  const show = (flagged: Labelled[]): void => {
    const results = flagged.map(({ row }) => row.result);
    if (results.length === drawn.length && results.every((result, at) => result === drawn[at])) return;
    drawn = results;
    const shared = sharedPassage(
      flagged.flatMap(({ row: { document, checked, id }, student }) =>
        document && checked ? { author: student || id, text: document.text, passages: checked.passages } : [],
      ),
    );
    if (!shared || assignment.value.includes(shared.text)) return element.replaceChildren();
    const ignore = (): void => {
      assignment.set([assignment.value.trimEnd(), shared.text].filter(Boolean).join("\n\n"));
      onIgnored();
    };
    element.replaceChildren(
      h("p", {}, say("shared", { count: shared.authors, words: Number(shared.words.toPrecision(2)) })),
      h(
        "blockquote",
        { tabindex: 0, role: "group", "aria-label": STRINGS.sharedText, dir: "auto", translate: "no" },
        shared.text,
      ),
      button(STRINGS.ignoreShared, ignore),
    );
  };
  return { element, show };
}
