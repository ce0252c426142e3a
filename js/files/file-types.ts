import type { PivotmarkError } from "../error.js";
import { canvasAnswerKind } from "./names.js";
import { refusal, unsupportedType, type RefusalCode } from "./refusals.js";

export type Format = "office" | "pdf" | "rtf" | "html" | "web-archive" | "text";

const FORMATS = new Map<string, Format>([
  [".docx", "office"],
  [".docm", "office"],
  [".dotx", "office"],
  [".odt", "office"],
  [".ott", "office"],
  [".pdf", "pdf"],
  [".rtf", "rtf"],
  [".html", "html"],
  [".htm", "html"],
  [".mht", "web-archive"],
  [".mhtml", "web-archive"],
  [".md", "text"],
  [".markdown", "text"],
  [".txt", "text"],
]);

/** The extensions that `readDocument` reads, each with its dot, as a file picker wants them. */
export const DOCUMENT_EXTENSIONS: readonly string[] = [...FORMATS.keys()];

const REFUSED_EXTENSIONS: [RegExp, RefusalCode][] = [
  [/^\.(url|gdoc|gsheet|gslides|webloc|lnk|desktop)$/, "link-file"],
  [/^\.(jpe?g|png|gif|heic|heif|webp|avif|tiff?|bmp)$/, "image-file"],
  [/^\.doc$/, "legacy-word-file"],
  [/^\.pages$/, "pages-file"],
  [/^\.(rar|7z|tar|gz|tgz|bz2|xz)$/, "unsupported-archive"],
];

/** How much of a file's start tells what it is. PDF allows this much before its header. */
export const HEAD_BYTES = 1024;

export const ZIP_SIGNATURE = "504b0304";
/** The container of .doc, in which Word also wraps a .docx that has a password. */
export const COMPOUND_FILE_SIGNATURE = "d0cf11e0";

const REFUSED_SIGNATURES: [RegExp, RefusalCode][] = [
  // JPEG, PNG, GIF, TIFF in both byte orders, WebP, and HEIC or AVIF.
  [/^(ffd8ff|89504e47|474946383[79]61|49492a00|4d4d002a|52494646.{8}57454250)/, "image-file"],
  [/^.{8}66747970(68656963|6d696631|61766966)/, "image-file"],
  // RAR, 7-Zip, gzip and xz.
  [/^(526172211a07|377abcaf271c|1f8b08|fd377a585a)/, "unsupported-archive"],
];

/** A shorter text under another type's name is more likely an error message than a hand-in. */
const SHORTEST_MISNAMED_TEXT = 200;

/** The last extension of a path with its dot, in lower case, or "" if it has none. */
export function extensionOf(name: string): string {
  return /\.[\da-z]{1,8}$/i.exec(name)?.[0].toLowerCase() ?? "";
}

/** A file's first bytes in hexadecimal. */
export function signatureOf(bytes: Uint8Array): string {
  return Array.from(bytes.subarray(0, 12), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The format that a name promises, if it is one that can be read. */
export function formatByName(name: string): Format | undefined {
  if (canvasAnswerKind(name) === "link") throw refusal("link-file");
  return FORMATS.get(extensionOf(name));
}

/**
 * The format of a file that starts with `bytes`. Renaming a file does not convert it, so its content
 * overrules its name. Throws the refusal for a type that cannot be read.
 */
export function formatOf(name: string, bytes: Uint8Array): Format {
  const named = formatByName(name);
  const extension = extensionOf(name);
  const signature = signatureOf(bytes);
  const head = new TextDecoder().decode(bytes.subarray(0, HEAD_BYTES)).trimStart();
  if (signature.startsWith(ZIP_SIGNATURE)) return "office";
  if (signature.startsWith(COMPOUND_FILE_SIGNATURE) && (named || !extension)) return "office";
  if (head.startsWith("%PDF-") || (named === "pdf" && head.includes("%PDF-"))) return "pdf";
  if (head.startsWith("{\\rtf")) return "rtf";
  const refused = REFUSED_SIGNATURES.find(([pattern]) => pattern.test(signature));
  if (refused) throw refusal(refused[1]);
  // Markup in a text file is what its writer wants to show.
  if (named === "text") return named;
  if (/^(<\?xml[^>]*>\s*|<!--[^>]*>\s*)*<(!doctype html|html|head|body)\b/i.test(head)) return "html";
  if (/^MIME-Version:/im.test(head) && /^Content-Type:\s*multipart\/related/im.test(head))
    return "web-archive";
  if (named === "html") return named;
  const mayBeText = named !== undefined || /^(|\.doc|\.text|\.\d+)$/.test(extension);
  if (mayBeText && isProse(bytes.subarray(0, HEAD_BYTES), head)) return "text";
  if (named) return named;
  throw refusalByName(name);
}

function isProse(bytes: Uint8Array, text: string): boolean {
  const isControl = (byte: number): boolean => byte < 0x09 || (byte > 0x0d && byte < 0x20);
  const isUtf16 = /^(fffe|feff)/.test(signatureOf(bytes));
  const isMarkupOrData = /^[<{%]|\bobj\b/.test(text);
  return bytes.length >= SHORTEST_MISNAMED_TEXT && !isMarkupOrData && (isUtf16 || !bytes.some(isControl));
}

/** Why a file is not read, if its name is all that tells what it is. */
export function refusalByName(name: string): PivotmarkError {
  const extension = extensionOf(name);
  const code = REFUSED_EXTENSIONS.find(([pattern]) => pattern.test(extension))?.[1];
  return code ? refusal(code) : unsupportedType(extension);
}

/** What a zip is, by the names in it: a document that can be read, one that cannot, or only a zip. */
export function packageKindOf(names: string[]): "document" | PivotmarkError | undefined {
  const has = (pattern: RegExp): boolean => names.some((name) => pattern.test(name));
  if (has(/^ppt\/presentation\.xml$/)) return unsupportedType(".pptx");
  if (has(/^xl\/workbook\./) && has(/^\[Content_Types]\.xml$/)) return unsupportedType(".xlsx");
  if (has(/^(word\/document\d*\.xml|_rels\/\.rels)$/i)) return "document";
  if (has(/^content\.xml$/) && has(/^(mimetype|META-INF\/manifest\.xml)$/)) return "document";
  return has(/^([^/]+\.pages\/)?Index(\/Document\.iwa|\.zip)$/) ? refusal("pages-file") : undefined;
}
