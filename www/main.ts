import "./base.css";
import { mount as check } from "./check/view.js";
import { mount as classView } from "./class/view.js";
import { mount as lab } from "./lab/view.js";
import { mount as offline } from "./offline.js";
import { mount as profileBar } from "./setup/profile-bar.js";
import { mount as setup } from "./setup/view.js";

const VIEWS: Record<string, (root: HTMLElement) => void> = { check, class: classView, setup, lab };
const mounted = new Set<string>();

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
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
    if (link.ariaCurrent) document.title = `${link.textContent} · Pivotmark`;
  }
  document.getElementById("profile-bar")!.hidden = name === "lab";
}

profileBar(document.getElementById("profile-bar")!);
showView();
addEventListener("hashchange", showView);
offline(document.getElementById("offline")!);
