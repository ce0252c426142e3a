import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import iconv from "iconv-lite";
import { chardet } from "jschardet";
import { LIMITS } from "../../limits.js";
import { refusal } from "../refusals.js";

/** What editors save. With fewer candidates, one accent in English text is seldom taken for a rare encoding. */
const ENCODINGS = [
  ...["utf-8", "utf-16", "utf-16-le", "utf-16-be", "utf-32"],
  ...[1250, 1251, 1252, 1253, 1254, 1255, 1256, 1257, 1258, 874, 932, 949].map((page) => `cp${page}`),
  ...["gb18030", "big5hkscs"],
];

export function decodeText(bytes: Uint8Array): string {
  const { encoding } = chardet.detect(bytes, { includeEncodings: ENCODINGS, maxBytes: LIMITS.textBytes });
  if (!encoding) throw refusal("damaged-file");
  return iconv.decode(bytes, encoding, { defaultEncoding: getBOMEncoding(bytes) ?? undefined });
}
