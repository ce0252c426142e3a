import { h } from "../../js/dom/build.js";
import { droppedUploads, type Upload, uploadOf } from "./uploads.js";

/** The ways to hand files in. A drop counts anywhere while `view` shows: a near miss would leave the page. */
export function createPicker(view: HTMLElement, onUploads: (uploads: Upload[]) => void): HTMLElement {
  const chooser = (label: string, folder: boolean): HTMLElement[] => {
    const onchange = (): void => {
      const uploads = [...input.files!].map((file) => uploadOf(file));
      onUploads(folder ? uploads.sort((a, b) => (a.path < b.path ? -1 : 1)) : uploads);
      input.value = "";
    };
    const input = h("input", {
      type: "file",
      hidden: true,
      multiple: true,
      webkitdirectory: folder,
      "aria-label": label,
      onchange,
    });
    return [h("button", { class: !folder && "primary", onclick: () => input.click() }, label), input];
  };
  const zone = h(
    "div",
    { class: "class-drop" },
    h(
      "div",
      {},
      h("h2", {}, "Drop files, a folder or a zip here"),
      h(
        "p",
        { class: "hint" },
        "A Canvas, Moodle or Classroom download as it is, or .docx, .pdf, .odt, .rtf, .html, .md and .txt files.",
      ),
    ),
    h("div", { class: "row" }, ...chooser("Choose files", false), ...chooser("Choose a folder", true)),
  );

  for (const type of ["dragover", "dragleave", "drop"] as const) {
    addEventListener(type, (event) => {
      if (view.hidden || event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      zone.classList.toggle("over", type === "dragover");
      if (type === "drop") void droppedUploads(event.dataTransfer).then(onUploads);
    });
  }
  return zone;
}
