// First, so that every other module finds the page's language set.
import { STRINGS } from "./strings.js";
import "./base.css";
import { applyStrings, h } from "../js/dom/build.js";
import { chooseLanguage, LANGUAGE_NAMES } from "../js/words/language.js";
import { mount as check } from "./check/view.js";
import { mount as classView } from "./class/view.js";
import { mount as lab } from "./lab/view.js";
import { mount as modelPanel } from "./model/panel.js";
import { mount as offline } from "./offline.js";
import { mount as serverBar } from "./server/bar.js";
import { SERVER_MODE } from "./server/mode.js";
import { mount as profileBar } from "./setup/profile-bar.js";
import { mount as setup } from "./setup/view.js";
import { mount as verify } from "./verify/view.js";

const VIEWS: Record<string, (root: HTMLElement) => void> = {
  check,
  class: classView,
  verify,
  ...(!SERVER_MODE && { setup, lab }),
};
const mounted = new Set<string>();
const byId = (id: string): HTMLElement => document.getElementById(id)!;

/** A view is built when first shown, and then keeps its state. */
function showView(): void {
  const name = Object.hasOwn(VIEWS, location.hash.slice(1)) ? location.hash.slice(1) : "check";
  for (const root of document.querySelectorAll<HTMLElement>("[data-view]")) {
    root.hidden = root.dataset.view !== name;
    if (!root.hidden && !mounted.has(name)) {
      mounted.add(name);
      VIEWS[name]!(root);
    }
  }
  for (const link of document.querySelectorAll<HTMLAnchorElement>("nav a")) {
    link.hidden = !Object.hasOwn(VIEWS, link.hash.slice(1));
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
    if (link.ariaCurrent) document.title = `${link.textContent} · Pivotmark`;
  }
  for (const link of byId("languages").querySelectorAll("a")) link.hash = location.hash;
  byId("profile-bar").hidden = name === "lab";
  byId("model-panel").hidden = Boolean(SERVER_MODE) || name === "lab" || name === "setup";
}

/** The control that led here may have gone with its view, and taken the focus along. */
function keepFocus(): void {
  const focused = document.activeElement;
  if (focused && focused !== document.body && !focused.closest("[hidden]")) return;
  const heading = document.querySelector<HTMLElement>("[data-view]:not([hidden]) h1");
  if (heading) Object.assign(heading, { tabIndex: -1 }).focus({ preventScroll: true });
}

function wordFrame(): void {
  applyStrings(document, STRINGS);
  document.querySelector("nav")!.ariaLabel = STRINGS.views;
  byId("profile-bar").ariaLabel = STRINGS.profileBar;
  const others = Object.entries(LANGUAGE_NAMES).filter(
    ([lang]) => lang !== chooseLanguage(STRINGS.locale).language,
  );
  byId("languages").append(...others.map(([lang, name]) => h("a", { href: `?lang=${lang}`, lang }, name)));
}

wordFrame();
if (SERVER_MODE) serverBar(byId("profile-bar"));
else {
  profileBar(byId("profile-bar"));
  modelPanel(byId("model-panel"));
}
showView();
addEventListener("hashchange", () => {
  showView();
  keepFocus();
});
if (!SERVER_MODE) offline(byId("offline"));
