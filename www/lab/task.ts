import { h, withCode } from "../../js/dom/build.js";

export interface Task {
  /** Abandons the run in progress, if any, and begins another. */
  start(): Promise<void>;
  stop(): void;
  /** Says why a run failed. */
  notice: HTMLElement;
}

/** Work of which only the latest run counts. */
export function createTask(work: (signal: AbortSignal) => Promise<void>): Task {
  const notice = h("p", { class: "notice", role: "alert" });
  let running: AbortController | undefined;

  function stop(): void {
    running?.abort();
    notice.textContent = "";
  }

  async function start(): Promise<void> {
    stop();
    const { signal } = (running = new AbortController());
    try {
      await work(signal);
    } catch (error) {
      if (!signal.aborted) notice.replaceChildren(...withCode((error as Error).message));
    }
  }

  return { start, stop, notice };
}

/** Lets the page draw and take input, and ends a run that was abandoned meanwhile. */
export async function pause(signal: AbortSignal, milliseconds = 0): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
