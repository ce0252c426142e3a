// The ways to hand files to a view.
import { h } from "../../js/dom/build.js";
import { droppedUploads, type Upload, uploadOf } from "./uploads.js";

type Receiver = (uploads: Upload[]) => unknown;

/** A button and its hidden input. Picking the same file again counts, since it may have changed. */
export function chooser(label: string, takes: "file" | "files" | "folder", receive: Receiver): HTMLElement[] {
  const onchange = (): void => {
    const uploads = [...input.files!].map((file) => uploadOf(file));
    input.value = "";
    if (takes === "folder") receive(uploads.sort((a, b) => (a.path < b.path ? -1 : 1)));
    else if (uploads.length > 0) receive(uploads);
  };
  const input = h("input", {
    type: "file",
    hidden: true,
    multiple: takes !== "file",
    webkitdirectory: takes === "folder",
    "aria-label": label,
    onchange,
  });
  return [h("button", { type: "button", onclick: () => input.click() }, label), input];
}

/** A drop counts anywhere while `view` shows: a near miss would leave the page. */
export function takeDrops(view: HTMLElement, receive: Receiver): void {
  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      if (view.hidden || event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      view.classList.toggle("dragged-over", type === "dragover");
      if (type === "drop") void droppedUploads(event.dataTransfer).then(receive);
    });
  }
}

/** The first of the `controls` is the main one. */
export function dropZone(title: string, hint: string, ...controls: HTMLElement[]): HTMLElement {
  controls[0]!.classList.add("primary");
  return h(
    "div",
    { class: "drop-zone" },
    h("div", {}, h("h2", {}, title), h("p", { class: "hint" }, hint)),
    h("div", { class: "row" }, ...controls),
  );
}
