// pdf.js unpacks without a limit, and a worker that runs out of memory can take the whole tab with it. So this
// worker caps the two things that pdf.js unpacks with: the browser's decompressor, and an array that it grows.
import { LIMITS, PivotmarkError, readPdfDocument } from "pivotmark/files";
import { readTasks, serve } from "./serve.js";

const TOO_LARGE = `This PDF is over the limit of ${LIMITS.fileBytes / 2 ** 20} MB, as unpacked. Ask for the document that it was made from.`;

let refusal: PivotmarkError | undefined;

function assertFits(size: number): void {
  if (size > LIMITS.fileBytes) throw (refusal = new PivotmarkError("file-too-large", TOO_LARGE));
}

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

globalThis.Uint8Array = new Proxy(Uint8Array, {
  construct(Native, args, subclass) {
    // The array doubles when it is full, so it is at least half used.
    if (typeof args[0] === "number") assertFits(args[0] / 2);
    return Reflect.construct(Native, args, subclass === Uint8Array ? Native : subclass);
  },
});

serve(
  readTasks((name, bytes) => {
    refusal = undefined;
    // pdf.js may swallow the refusal and read on, which would check only a part of the text.
    return readPdfDocument(name, bytes).finally(() => refusal && Promise.reject(refusal));
  }),
);
