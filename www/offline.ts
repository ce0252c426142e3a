// Saves the page for use offline, says how that stands, and offers the single file.
import { h } from "../js/dom/build.js";
import { download } from "../js/dom/download.js";
import { STRINGS } from "./strings.js";

/** The one-file copy has no host, and may make no request. */
export const IS_SINGLE_FILE = !document.querySelector("link[rel=manifest]");

const STATES = {
  single: STRINGS.offlineSingle,
  saving: STRINGS.offlineSaving,
  ready: STRINGS.offlineReady,
  bypassed: STRINGS.offlineBypassed,
  update: STRINGS.offlineUpdate,
  failed: STRINGS.offlineFailed,
};
const SINGLE_FILE = "pivotmark.html";

export function mount(root: HTMLElement): void {
  const [status, failure] = [h("span", { role: "status" }), h("p", { class: "notice", role: "alert" })];
  const show = (state: keyof typeof STATES): void => void (status.textContent = STATES[state]);
  // A plain link would fail without a word when there is no network.
  const onclick = (event: Event): void => {
    event.preventDefault();
    failure.textContent = "";
    saveSingleFile().catch(() => (failure.textContent = STRINGS.singleFileFailed));
  };
  const link = h("a", { href: SINGLE_FILE, download: true, onclick }, STRINGS.singleFile);
  root.replaceChildren(h("p", {}, status, " ", !IS_SINGLE_FILE && link), failure);
  if (IS_SINGLE_FILE) show("single");
  else install(show).catch(() => show("failed"));
}

async function saveSingleFile(): Promise<void> {
  const response = await fetch(SINGLE_FILE);
  if (!response.ok) throw new Error(response.statusText);
  download(SINGLE_FILE, await response.blob(), "text/html");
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
