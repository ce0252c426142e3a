// Says whether a result file is whole and, under the profile in use, whether its check repeats.
import { LIMITS } from "pivotmark";
import { verifyResult } from "pivotmark/result";
import { h } from "../../js/dom/build.js";
import { withoutOwnFiles } from "../files/own-files.js";
import { chooser, dropZone, takeDrops } from "../files/picker.js";
import type { Upload } from "../files/uploads.js";
import { serverWord } from "../server/words.js";
import { detector, droppedResult, model } from "../session.js";
import { reasonOf, STRINGS } from "../strings.js";

async function verify(file: File): Promise<string[]> {
  try {
    // One byte past the limit is enough to be refused.
    const bytes = new Uint8Array(await file.slice(0, LIMITS.fileBytes + 1).arrayBuffer());
    const { server, publicKey } = detector.value ?? {};
    const { repeat, signature, sentences } = await verifyResult(bytes, {
      // A server takes no recorded options, so its signature stands in for repeating.
      detector: server ? undefined : detector.value,
      publicKey,
      model: model.value,
      lang: STRINGS.locale,
    });
    if (repeat === "different" || signature === "missing" || signature === "other-key")
      return [STRINGS.verifyFailed, ...sentences];
    if (signature === "valid") return [serverWord("verifySigned"), ...sentences];
    const isRepeated = repeat === "same" || repeat === "same-verdict";
    return [isRepeated ? STRINGS.verifyRepeated : STRINGS.verifyWhole, ...sentences];
  } catch (error) {
    return [STRINGS.verifyFailed, reasonOf(error)];
  }
}

export function mount(root: HTMLElement): void {
  const outcome = h("div", { role: "status" });
  let latest = 0;
  const show = async (): Promise<void> => {
    const [file, turn] = [droppedResult.value, ++latest];
    if (!file) return;
    outcome.replaceChildren(h("p", { class: "hint" }, STRINGS.opening));
    const [heading, ...sentences] = await verify(file);
    if (turn !== latest) return;
    const paragraphs = sentences.map((sentence) => h("p", {}, sentence));
    const name = h("p", { class: "hint" }, h("bdi", {}, file.name));
    outcome.replaceChildren(h("section", { class: "card" }, h("h2", {}, heading), name, ...paragraphs));
    outcome.scrollIntoView({ block: "nearest" });
  };
  const receive = async (uploads: Upload[]): Promise<void> => {
    const [other] = (await withoutOwnFiles(uploads.slice(0, 1))) ?? [];
    if (other) droppedResult.set(other.file);
  };
  takeDrops(root, receive);
  droppedResult.watch(show);
  detector.watch(show);
  model.watch(show);
  root.append(
    h("h1", {}, STRINGS.verifyTitle),
    h("p", { class: "lead" }, STRINGS.verifyLead),
    dropZone(STRINGS.verifyDrop, STRINGS.verifyHint, ...chooser(STRINGS.verifyChoose, "file", receive)),
    outcome,
  );
}
