// The strip that says whether a language model takes a second look, and the ways to get, keep and forget one.
import type { Model } from "pivotmark/model";
import { h, withCode } from "../../js/dom/build.js";
import { button } from "../../js/dom/button.js";
import { chooser } from "../files/picker.js";
import type { Upload } from "../files/uploads.js";
import { IS_SINGLE_FILE } from "../offline.js";
import { model } from "../session.js";
import { reasonOf, say, STRINGS } from "../strings.js";
import { downloadHosted, hostedSize } from "./hosted.js";
import "./model.css";
import { forgetModel, keepModel, keptModel } from "./storage.js";

interface Steering {
  signal: AbortSignal;
  onProgress(fraction: number): void;
}

interface InUse {
  loaded: Model;
  /** A packed model, or the hub's files. */
  files: Blob | File[];
  isKept: boolean;
}

const megabytes = (bytes: number): number => Math.ceil(bytes / 1e6);

export function mount(root: HTMLElement): void {
  let inUse: InUse | undefined;
  let [hasKept, hosted] = [false, 0];
  let job: AbortController | undefined;

  /** One job at a time, with its progress. It gives what to say afterwards. */
  async function run(label: string, work: (steering: Steering) => Promise<string | void>): Promise<void> {
    job?.abort();
    const { signal } = (job = new AbortController());
    notice.textContent = "";
    progress.removeAttribute("value");
    draw(label);
    const onProgress = (fraction: number): void => void (signal.aborted || (progress.value = fraction));
    const said = await work({ signal, onProgress }).catch((error: unknown) => {
      if (!signal.aborted) root.toggleAttribute("open", true);
      return reasonOf(error);
    });
    if (signal.aborted) return;
    notice.replaceChildren(...(said ? withCode(said) : []));
    draw();
  }

  function use(next: InUse | undefined): void {
    const previous = inUse;
    inUse = next;
    model.set(next?.loaded);
    previous?.loaded.dispose();
  }

  async function load(files: InUse["files"], steering: Steering, isKept = false): Promise<void> {
    const loaded = await (await import("pivotmark/model")).loadModel(files, steering);
    if (steering.signal.aborted) loaded.dispose();
    else use({ loaded, files, isKept });
  }

  const pick = (uploads: Upload[]): Promise<void> =>
    run(STRINGS.modelLoading, (steering) =>
      load(
        uploads.map(({ file }) => file),
        steering,
      ),
    );

  const download = (): Promise<void> =>
    run(STRINGS.modelDownloading, async (steering) => {
      const packed = await downloadHosted(hosted, steering.signal, steering.onProgress);
      draw(STRINGS.modelLoading);
      await load(packed, steering);
    });

  const loadKept = (): Promise<void> =>
    run(STRINGS.modelLoading, async (steering) => load((await keptModel()) ?? new Blob(), steering, true));

  const keep = (): Promise<void> =>
    run(STRINGS.modelKeeping, async (steering) => {
      const kept = inUse!;
      const packed = await (await import("pivotmark/model")).packModel(kept.files, steering);
      try {
        await keepModel(packed);
      } catch {
        return STRINGS.modelNotKept;
      }
      hasKept = kept.isKept = true;
      return say("modelKept", { size: megabytes(packed.size) });
    });

  const forget = (): Promise<void> =>
    run(STRINGS.modelForget, async () => {
      // Its workers read the stored file.
      if (inUse?.isKept) use(undefined);
      await forgetModel();
      hasKept = false;
      return STRINGS.modelForgotten;
    });

  const buttons = {
    download: button("", download),
    useKept: button(STRINGS.modelUseKept, loadKept),
    keep: button(STRINGS.modelKeep, keep),
    forget: button(STRINGS.modelForget, forget),
    stop: button(STRINGS.modelStop, () => run(STRINGS.modelStop, async () => use(undefined))),
  };
  const choosers = [
    ...chooser(STRINGS.modelChooseFile, "file", pick),
    ...chooser(STRINGS.modelChooseFolder, "folder", pick),
  ];
  const [summary, notice] = [h("summary"), h("p", { class: "notice", role: "status" })];
  const progress = h("progress");
  const actions = h(
    "div",
    { class: "row" },
    buttons.download,
    ...choosers,
    buttons.useKept,
    buttons.keep,
    buttons.forget,
    buttons.stop,
  );
  const working = h(
    "div",
    { class: "row" },
    progress,
    button(STRINGS.cancel, () => (job?.abort(), draw())),
  );

  /** `task` names the job that is under way, if one is. */
  function draw(task?: string): void {
    const focused = document.activeElement;
    summary.textContent = task ?? (inUse ? say("modelOn", { name: inUse.loaded.name }) : STRINGS.modelOff);
    progress.ariaLabel = task ?? null;
    [actions.hidden, working.hidden] = [Boolean(task), !task];
    buttons.download.textContent = say("modelDownload", { size: megabytes(hosted) });
    buttons.download.hidden = !hosted || Boolean(inUse);
    buttons.useKept.hidden = !hasKept || Boolean(inUse?.isKept);
    buttons.keep.hidden = !inUse || inUse.isKept;
    buttons.forget.hidden = !hasKept;
    buttons.stop.hidden = !inUse;
    if (root.contains(focused) && focused!.closest("[hidden]")) summary.focus();
  }

  root.append(summary, h("p", { class: "hint" }, STRINGS.modelAbout), actions, working, notice);
  draw();
  // Not before the user looks, so that a page without a model asks its host nothing.
  root.addEventListener("toggle", async () => {
    if (IS_SINGLE_FILE || hosted || !root.hasAttribute("open")) return;
    hosted = (await hostedSize().catch(() => 0)) ?? 0;
    if (working.hidden) draw();
  });
  // A browser that refuses storage has kept nothing.
  void keptModel()
    .catch(() => undefined)
    .then((kept) => {
      hasKept = Boolean(kept);
      if (kept && !job) void loadKept();
    });
}
