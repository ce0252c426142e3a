// The model that the operator may have put beside the page.
import { STRINGS } from "../strings.js";

const FILE = "model.pivotmark-model";

/** Its size in bytes, or undefined if there is none. Some hosts answer every address with a page. */
export async function hostedSize(): Promise<number | undefined> {
  const { ok, headers } = await fetch(FILE, { method: "HEAD" });
  const size = Number(headers.get("content-length"));
  return ok && size > 0 && !headers.get("content-type")?.includes("html") ? size : undefined;
}

export async function downloadHosted(
  size: number,
  signal: AbortSignal,
  onProgress: (fraction: number) => void,
): Promise<Blob> {
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      onProgress((received += chunk.length) / size);
      stream.enqueue(chunk);
    },
  });
  try {
    // The browser's own cache would keep it unasked.
    const { ok, statusText, body } = await fetch(FILE, { signal, cache: "no-store" });
    if (!ok) throw new Error(statusText);
    return await new Response(body!.pipeThrough(counter)).blob();
  } catch (cause) {
    throw new Error(STRINGS.modelDownloadFailed, { cause });
  }
}
