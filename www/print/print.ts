// The report on one essay, for paper or PDF. It can be handed to the student.
import { reportFromJSON, type SavedReport, TokenStatus, version } from "pivotmark";
import "pivotmark/report-element";
import { h } from "../../js/dom/build.js";
import { nameOfProfile } from "../../js/words/report.js";
import "./print.css";

export interface Printable {
  report: SavedReport;
  text: string;
  /** Whose work it is, or which file. */
  name?: string;
  demo: boolean;
}

const EXPLANATION = [
  "The check looks for one thing: a hidden pattern in the choice of words, left by the AI system whose key is in the profile. It cannot see text from ChatGPT, Gemini, Claude or any other system, and it does not judge style.",
  "The p-value is the chance that text without the watermark would match this well. It is not the chance that anyone used AI.",
  "A watermark shows neither who used the system nor whether that was allowed: quoted or shared text carries it too. Finding none does not show that a person wrote the text.",
  "The same text, profile, ignored text and version always give the same result, so anyone who holds the profile can repeat the check.",
];

/** Opens the browser's print dialog on the report. */
export async function printReport({ report, text, name, demo }: Printable): Promise<void> {
  const ignored = report.tokens.status.filter((status) => status === TokenStatus.excluded).length;
  const facts = {
    Work: name,
    Profile: nameOfProfile(report),
    Ignored: ignored > 0 && `${ignored.toLocaleString("en")} tokens that repeat the assignment text`,
    Printed: `${new Date().toLocaleDateString("en", { dateStyle: "long" })}, by Pivotmark ${version}`,
    "SHA-256 of the text": await sha256(text),
  };
  const printout = h(
    "article",
    { class: "printout" },
    h("h1", {}, "Watermark check"),
    h(
      "dl",
      {},
      ...Object.entries(facts).flatMap(([term, value]) =>
        value ? [h("dt", {}, term), h("dd", {}, value)] : [],
      ),
    ),
    h(
      "section",
      {},
      h("h2", {}, "What this report does and does not show"),
      h("ul", {}, ...EXPLANATION.map((point) => h("li", {}, point))),
    ),
    // The JSON form has no pivots, which would help a forger.
    Object.assign(h("pivotmark-report"), { report: reportFromJSON(report.toJSON()), text, demo }),
  );
  document.querySelector(".printout")?.remove();
  document.body.append(printout);
  addEventListener("afterprint", () => printout.remove(), { once: true });
  // The element draws itself before the next task.
  await new Promise((resolve) => setTimeout(resolve));
  print();
}

async function sha256(text: string): Promise<string> {
  if (!isSecureContext) return "Not available, since this page is not served over HTTPS.";
  const digest = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
