import { h } from "./build.js";

/** Saves data as a file, under a name with nothing in it that a file system could misread. */
export function download(name: string, data: BlobPart, type: string): void {
  const url = URL.createObjectURL(new Blob([data], { type }));
  h("a", { href: url, download: name.replace(/[\p{C}\\/:*?"<>|]+|^\.+/gu, "_") }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
