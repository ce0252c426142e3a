// Printing a check always prints its result file, which is safe to hand on. The screen has shades that come from the key.
import { resultParts, type ResultParts, type ResultSource } from "pivotmark/result";
import { h } from "../../js/dom/build.js";
import "./print.css";

/** Each gives the essay that its view now shows, if it shows one. */
const views: (() => ResultSource | undefined)[] = [];
let printout: HTMLElement | undefined;

/** Has the browser's own Print use what `shown` gives. */
export const printsAs = (shown: () => ResultSource | undefined): void => void views.push(shown);

export function printResults(results: ResultParts[]): void {
  layOut(results);
  print();
}

function layOut(results: ResultParts[]): void {
  // The page's policy allows no <style>.
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(results.map(({ css }) => css).join(""));
  document.adoptedStyleSheets = [sheet];
  printout?.remove();
  printout = document.body.appendChild(h("div", { class: "printout" }));
  // A result's markup has users' text escaped.
  printout.innerHTML = results.map(({ body }) => body).join("");
}

addEventListener("beforeprint", () => {
  const shown = printout ? [] : views.flatMap((view) => view() ?? []);
  if (shown.length > 0) layOut(shown.map(resultParts));
});

addEventListener("afterprint", () => {
  printout?.remove();
  printout = undefined;
  document.adoptedStyleSheets = [];
});
