import { canvasAnswerKind } from "./names.js";
import { refusal, type RefusalCode } from "./refusals.js";

export type Format = "office" | "pdf" | "rtf" | "html" | "text";

const FORMATS = new Map<string, Format>([
  [".docx", "office"],
  [".odt", "office"],
  [".pdf", "pdf"],
  [".rtf", "rtf"],
  [".html", "html"],
  [".htm", "html"],
  [".md", "text"],
  [".markdown", "text"],
  [".txt", "text"],
]);

const REFUSED: [RegExp, RefusalCode][] = [
  [/^\.(url|gdoc|gsheet|gslides|webloc|lnk|desktop)$/, "link-file"],
  [/^\.(jpe?g|png|gif|heic|heif|webp|avif|tiff?|bmp)$/, "image-file"],
  [/^\.doc$/, "legacy-word-file"],
  [/^\.pages$/, "pages-file"],
  [/^\.(rar|7z|tar|gz|tgz|bz2|xz)$/, "unsupported-archive"],
];

/** The extensions that `readDocument` reads, each with its dot, as a file picker wants them. */
export const DOCUMENT_EXTENSIONS: readonly string[] = [...FORMATS.keys()];

/** The last extension of a path with its dot, in lower case, or "" if it has none. */
export function extensionOf(name: string): string {
  return /\.[^./\\]*$/.exec(name)?.[0].toLowerCase() ?? "";
}

/** The format that a name promises. Throws the refusal for any other type of file. */
export function formatOf(name: string): Format {
  if (canvasAnswerKind(name) === "link") throw refusal("link-file");
  const extension = extensionOf(name);
  const format = FORMATS.get(extension);
  if (format) return format;
  throw refusal(REFUSED.find(([pattern]) => pattern.test(extension))?.[1] ?? "unsupported-type");
}
