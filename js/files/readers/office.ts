import { PivotmarkError } from "../../error.js";
import { LIMITS } from "../../limits.js";
import { refusal } from "../refusals.js";
import { listZip, memorySource, unzipEntry } from "../zip.js";
import { readDocx } from "./docx.js";
import { readOdt } from "./odt.js";

const COMPOUND_FILE_SIGNATURE = [0xd0, 0xcf, 0x11, 0xe0];
const ARCHIVE_CODES = { "damaged-archive": "damaged-file", "locked-archive": "locked-file" } as const;

/** Reads a .docx or an .odt. Both are zips of XML parts, and the parts tell which one it is. */
export async function readOffice(bytes: Uint8Array): Promise<string> {
  if (COMPOUND_FILE_SIGNATURE.every((byte, at) => bytes[at] === byte)) {
    // Word wraps a .docx that has a password in the container of the old .doc format.
    const locked = new TextDecoder("utf-16le").decode(bytes).includes("EncryptedPackage");
    throw refusal(locked ? "locked-file" : "legacy-word-file");
  }
  try {
    return await readPackage(bytes);
  } catch (error) {
    // To a teacher this file is a document, not a zip.
    const code = error instanceof PivotmarkError && ARCHIVE_CODES[error.code as keyof typeof ARCHIVE_CODES];
    throw code ? refusal(code, error) : error;
  }
}

async function readPackage(bytes: Uint8Array): Promise<string> {
  const source = memorySource(bytes);
  const entries = await listZip(source);
  if (entries.length > LIMITS.archiveFiles) throw refusal("too-many-files");
  if (entries.reduce((sum, { size }) => sum + size, 0) > LIMITS.fileBytes) throw refusal("file-too-large");

  const part = async (path: RegExp): Promise<string> => {
    const entry = entries.find(({ name }) => path.test(name));
    return entry ? new TextDecoder().decode(await unzipEntry(source, entry)) : "";
  };
  // Word for the web calls its main part document2.xml.
  const document = await part(/^word\/document\d*\.xml$/i);
  if (document) {
    return readDocx(
      document,
      await part(/^word\/styles\d*\.xml$/i),
      await part(/^word\/numbering\d*\.xml$/i),
    );
  }
  if ((await part(/^META-INF\/manifest\.xml$/)).includes("encryption-data")) throw refusal("locked-file");
  const content = await part(/^content\.xml$/);
  if (!content) throw refusal("damaged-file");
  return readOdt(content, await part(/^styles\.xml$/));
}
