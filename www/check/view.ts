// The first view: one essay.
import "pivotmark/checker-element";
import { SAMPLES } from "../demo.js";
import { h } from "../../js/dom/build.js";
import { printReport } from "../print/print.js";
import { assignment, profile } from "../session.js";
import "./check.css";

const DEMO_SAMPLES = [
  { label: "Marked essay", text: SAMPLES.marked },
  { label: "Unmarked essay", text: SAMPLES.unmarked },
  { label: "Another key", text: SAMPLES.anotherKey },
];

export function mount(root: HTMLElement): void {
  const print = (): void => {
    const { report, text = "", demo = false } = checker;
    if (report) void printReport({ report, text, demo });
  };
  const checker = h(
    "pivotmark-checker",
    {},
    h("button", { type: "button", slot: "actions", onclick: print }, "Print report"),
  );
  checker.addEventListener("pivotmark-edit", ({ detail }) => {
    if (detail.exclude !== assignment.value) assignment.set(detail.exclude);
  });
  assignment.watch((exclude) => (checker.exclude = exclude));
  profile.watch((active) => {
    checker.detector = active?.detector;
    checker.demo = active?.isDemo;
    checker.samples = active?.isDemo ? DEMO_SAMPLES : [];
  });
  root.replaceChildren(h("h1", {}, "Check one essay for a watermark"), checker);
}
