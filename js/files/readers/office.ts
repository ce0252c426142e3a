import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { PivotmarkError } from "../../error.js";
import { PLAIN, type Blocks } from "../blocks.js";
import { COMPOUND_FILE_SIGNATURE, formatOf, packageKindOf, signatureOf } from "../file-types.js";
import { refusal } from "../refusals.js";
import { readDocx } from "./docx.js";
import { readHtml } from "./html.js";
import { walkXml } from "./markup.js";
import { readOdt } from "./odt.js";
import { fullBudget, keyOf, Package, type Budget } from "./package.js";
import { readRtf } from "./rtf.js";
import { readWebArchive } from "./web-archive.js";

const ARCHIVE_CODES = { "damaged-archive": "damaged-file", "locked-archive": "locked-file" } as const;
const LIMIT_CODES = /^(file-too-large|text-too-long|too-many-files)$/;
/** How many documents may lie one inside the other. */
const MAX_NESTING = 3;

/** Reads a .docx or an .odt. Both are zips of XML parts, and the parts tell which one it is. */
export async function readOffice(bytes: Uint8Array): Promise<Blocks> {
  if (signatureOf(bytes).startsWith(COMPOUND_FILE_SIGNATURE)) {
    const locked = new TextDecoder("utf-16le").decode(bytes).includes("EncryptedPackage");
    throw refusal(locked ? "locked-file" : "legacy-word-file");
  }
  try {
    return await readPackage(bytes, fullBudget(), 1);
  } catch (error) {
    // To a teacher this file is a document, not a zip.
    const code = error instanceof PivotmarkError && ARCHIVE_CODES[error.code as keyof typeof ARCHIVE_CODES];
    throw code ? refusal(code, error) : error;
  }
}

async function readPackage(bytes: Uint8Array, budget: Budget, nesting: number): Promise<Blocks> {
  if (nesting > MAX_NESTING) throw refusal("archive-too-deep");
  const parts = await Package.open(bytes, budget);
  const kind = packageKindOf(parts.names);
  if (kind instanceof PivotmarkError) throw kind;
  const main =
    (await parts.relationships()).find(({ type }) => type === "officedocument")?.path ??
    parts.names.find((name) => /^word\/document\d*\.xml$/i.test(name));
  if (!main) return readOpenDocument(parts);

  const document = await parts.text(main);
  if (!document) throw refusal("damaged-file");
  const related = await parts.relationships(main);
  const part = (type: string): Promise<string> =>
    parts.text(related.find((relationship) => relationship.type === type)?.path ?? `word/${type}.xml`);
  const byPath = new Map<string, Blocks | undefined>();
  const embedded = new Map<string | undefined, Blocks>();
  for (const { id, type, path } of related) {
    if (type !== "afchunk" && !(type === "package" && /\.doc[xm]$/i.test(path))) continue;
    const key = keyOf(path);
    if (!byPath.has(key)) byPath.set(key, await unlessUnreadable(readChunk(parts, path, budget, nesting)));
    const blocks = byPath.get(key);
    if (blocks) embedded.set(id, blocks);
  }
  return readDocx({ document, styles: await part("styles"), numbering: await part("numbering"), embedded });
}

/** A file that Word merges into the document as it opens it, or shows as an object. */
async function readChunk(parts: Package, path: string, budget: Budget, nesting: number): Promise<Blocks> {
  const bytes = await parts.bytes(path);
  if (!bytes) throw refusal("damaged-file");
  const format = formatOf(path.replace(/\.xhtml$/i, ".html"), bytes);
  if (format === "office") return readPackage(bytes, budget, nesting + 1);
  if (format === "rtf") return readRtf(bytes);
  if (format === "web-archive") return readWebArchive(bytes);
  if (format === "pdf") throw refusal("unsupported-type");
  const text = legacyHookDecode(bytes, "utf-8");
  if (format === "html") return readHtml(text);
  return { paragraphs: [{ runs: [{ ...PLAIN, text: text.replace(/\r\n?/g, "\n") }] }], unread: [] };
}

async function readOpenDocument(parts: Package): Promise<Blocks> {
  const manifest = await parts.text("META-INF/manifest.xml");
  if (manifest.includes("encryption-data")) throw refusal("locked-file");
  const embedded = new Map<string, Blocks | undefined>();
  walkXml(manifest, {
    open(_, { "full-path": path = "/", "media-type": type = "" }) {
      if (path !== "/" && /opendocument\.text|wordprocessingml|\/(pdf|msword)$/.test(type)) {
        embedded.set(path.toLowerCase().replace(/\/$/, ""), undefined);
      }
      return undefined;
    },
  });
  const read = async (folder: string, inside: typeof embedded): Promise<Blocks> => {
    const content = await parts.text(`${folder}content.xml`);
    if (!content) throw refusal("damaged-file");
    return readOdt(content, await parts.text(`${folder}styles.xml`), inside);
  };
  for (const folder of embedded.keys()) {
    embedded.set(folder, await unlessUnreadable(read(`${folder}/`, new Map())));
  }
  return read("", embedded);
}

/** A part that cannot be read is reported, and the rest is still read. Only a limit stops all of it. */
function unlessUnreadable(reading: Promise<Blocks>): Promise<Blocks | undefined> {
  return reading.catch((error: unknown) => {
    if (error instanceof PivotmarkError && LIMIT_CODES.test(error.code)) throw error;
    return undefined;
  });
}
