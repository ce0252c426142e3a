export type Bytes = Uint8Array<ArrayBuffer>;

/** A file's contents. */
export type FileData = string | Uint8Array | ArrayBuffer;

export function isFileData(value: unknown): value is FileData {
  return typeof value === "string" || ArrayBuffer.isView(value) || value instanceof ArrayBuffer;
}

export function toBytes(data: FileData): Bytes {
  if (typeof data === "string") return new TextEncoder().encode(data);
  return data instanceof ArrayBuffer ? new Uint8Array(data) : (data as Bytes);
}

export function toText(data: FileData): string {
  return typeof data === "string" ? data : new TextDecoder().decode(data);
}

export function fromBase64(text: string): Bytes {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < binary.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

export function toBase64(bytes: Uint8Array): string {
  const pieces: string[] = [];
  for (let start = 0; start < bytes.length; start += 0x8000) {
    pieces.push(String.fromCharCode(...bytes.subarray(start, start + 0x8000)));
  }
  return btoa(pieces.join(""));
}

export function gzip(bytes: Bytes): Promise<Bytes> {
  return pipe(bytes, new CompressionStream("gzip"), Infinity);
}

/** Rejects if the data is damaged, or unpacks to more than `limit` bytes. */
export function gunzip(bytes: Bytes, limit = Infinity): Promise<Bytes> {
  return pipe(bytes, new DecompressionStream("gzip"), limit);
}

async function pipe(
  bytes: Bytes,
  transform: CompressionStream | DecompressionStream,
  limit: number,
): Promise<Bytes> {
  // In small slices, since a stream unpacks each one whole before the limit can be checked.
  let offset = 0;
  const slices = new ReadableStream<Bytes>({
    pull: (stream) =>
      offset < bytes.length ? stream.enqueue(bytes.subarray(offset, (offset += 0x10000))) : stream.close(),
  });
  const reader = slices.pipeThrough(transform).getReader();
  const chunks: Uint8Array[] = [];
  let length = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    chunks.push(next.value);
    if ((length += next.value.length) > limit) {
      await reader.cancel();
      throw new RangeError("The data unpacks to more than the limit.");
    }
  }
  const whole = new Uint8Array(length);
  chunks.reduce((at, chunk) => (whole.set(chunk, at), at + chunk.length), 0);
  return whole;
}
