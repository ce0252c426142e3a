import { PivotmarkError } from "../../error.js";
import { LIMITS } from "../../limits.js";
import { megabytes } from "../../words/format.js";

const TOO_LARGE = `This PDF is over the limit of ${megabytes(LIMITS.fileBytes)}, as unpacked. Ask for the document that it was made from.`;

/**
 * Runs `read` with a cap on what a PDF may unpack to. pdf.js has none, and a worker that runs out of memory can
 * take the whole tab with it. This swaps the two globals that pdf.js unpacks with, so call it only in a worker
 * that does one thing at a time.
 */
export async function withPdfUnpackLimit<T>(read: () => Promise<T>): Promise<T> {
  const originals = { DecompressionStream, Uint8Array };
  let refusal: PivotmarkError | undefined;
  const assertFits = (size: number): void => {
    if (size > LIMITS.fileBytes) throw (refusal = new PivotmarkError("file-too-large", TOO_LARGE));
  };

  globalThis.DecompressionStream = new Proxy(DecompressionStream, {
    construct(Native, [format]) {
      const { readable, writable } = new Native(format);
      let size = 0;
      const counter = new TransformStream<Uint8Array>({
        transform(chunk, output) {
          assertFits((size += chunk.length));
          output.enqueue(chunk);
        },
      });
      return { readable: readable.pipeThrough(counter), writable };
    },
  });
  const capped: Uint8ArrayConstructor = new Proxy(Uint8Array, {
    construct(Native, args, subclass) {
      // The array doubles when it is full, so it is at least half used.
      if (typeof args[0] === "number") assertFits(args[0] / 2);
      return Reflect.construct(Native, args, subclass === capped ? Native : subclass);
    },
  });
  globalThis.Uint8Array = capped;

  // pdf.js may swallow the refusal and read on, which would check only a part of the text.
  return read().finally(() => {
    Object.assign(globalThis, originals);
    if (refusal) throw refusal;
  });
}
