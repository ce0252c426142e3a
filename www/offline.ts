// Saves the page for use offline, says how that stands, and offers the single file.
import { h } from "../js/dom/build.js";

const STATES = {
  single: "This file works without a network.",
  saving: "Saving for use offline…",
  ready: "Ready to work offline.",
  bypassed: "Reload this page to use it offline.",
  update: "Ready to work offline. A new version starts once you have closed every Pivotmark tab.",
  failed: "This page could not be saved for use offline.",
};

export function mount(root: HTMLElement): void {
  const status = h("span", { role: "status" });
  const show = (state: keyof typeof STATES): void => void (status.textContent = STATES[state]);
  const isSingleFile = !document.querySelector("link[rel=manifest]");
  const download = h("a", { href: "pivotmark.html", download: true }, "Download Pivotmark as one file");
  root.replaceChildren(h("p", {}, status, " ", !isSingleFile && download));
  if (isSingleFile) show("single");
  else install(show).catch(() => show("failed"));
}

async function install(show: (state: keyof typeof STATES) => void): Promise<void> {
  const { serviceWorker } = navigator;
  show(serviceWorker.controller ? "ready" : "saving");
  const registration = await serviceWorker.register("service-worker.js");
  const update = (): void => {
    const { installing, waiting, active } = registration;
    for (const worker of [installing, waiting, active]) worker?.addEventListener("statechange", update);
    if (serviceWorker.controller) show(waiting ? "update" : "ready");
    // A forced reload goes around the service worker.
    else if (active?.state === "activated") show("bypassed");
    else show((installing ?? waiting ?? active) ? "saving" : "failed");
  };
  registration.addEventListener("updatefound", update);
  serviceWorker.addEventListener("controllerchange", update);
  update();
}
