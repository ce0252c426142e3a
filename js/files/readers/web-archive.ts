import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { fromBase64 } from "../../bytes.js";
import type { Blocks } from "../blocks.js";
import { refusal } from "../refusals.js";
import { readHtml } from "./html.js";

/** The page of an MHTML file, which is how several exporters put HTML into a .doc or a .docx. */
export function readWebArchive(bytes: Uint8Array): Blocks {
  const archive = legacyHookDecode(bytes, "utf-8");
  const boundary = /boundary="?([^"\r\n;]+)/i.exec(archive)?.[1];
  for (const part of boundary ? archive.split(`--${boundary}`) : [archive]) {
    const headEnd = part.search(/\n\r?\n/);
    const [head, content] = [part.slice(0, headEnd), part.slice(headEnd)];
    if (!/^Content-Type:\s*text\/html/im.test(head)) continue;
    const transfer = /^Content-Transfer-Encoding:\s*(base64|quoted-printable)/im.exec(head)?.[1];
    if (!transfer) return readHtml(content);
    const page = /base64/i.test(transfer) ? fromBase64(content) : fromQuotedPrintable(content);
    return readHtml(legacyHookDecode(page, /charset="?([\w-]+)/i.exec(head)?.[1] ?? "utf-8"));
  }
  throw refusal("damaged-file");
}

function fromQuotedPrintable(content: string): Uint8Array {
  const bytes = new TextEncoder().encode(content.replace(/=\r?\n/g, ""));
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    const digits =
      bytes[at] === "=".charCodeAt(0) ? String.fromCharCode(...bytes.subarray(at + 1, at + 3)) : "";
    const isEscape = /^[\dA-F]{2}$/.test(digits);
    bytes[length++] = isEscape ? Number.parseInt(digits, 16) : bytes[at]!;
    if (isEscape) at += 2;
  }
  return bytes.subarray(0, length);
}
