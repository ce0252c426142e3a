// Finds the browsers that the tests and benchmarks drive.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { SetupError } from "./shell.js";

function find(variable, names, elsewhere) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env[variable] ?? [...onPath, ...elsewhere].find(existsSync);
}

export function chromiumPath() {
  const path = find(
    "CHROMIUM",
    ["chromium", "chromium-browser", "google-chrome"],
    [
      "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
      "C:/Program Files/Google/Chrome/Application/chrome.exe",
    ],
  );
  if (!path) {
    throw new SetupError(
      "The tests need Chromium or Chrome. Install one (Debian: apt install chromium), or set CHROMIUM to its path.",
    );
  }
  return path;
}

/** Undefined if there is none. */
export function firefoxPath() {
  return find(
    "FIREFOX",
    ["firefox-esr", "firefox"],
    ["/Applications/Firefox.app/Contents/MacOS/firefox", "C:/Program Files/Mozilla Firefox/firefox.exe"],
  );
}
