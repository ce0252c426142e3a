import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import { LIMITS } from "../../limits.js";
import { refusal } from "../refusals.js";
import { listZip, memorySource, unzipEntry, type ByteSource, type ZipEntry } from "../zip.js";
import { walkXml } from "./markup.js";

export interface Relationship {
  id: string;
  /** The last word of its type, in lower case, such as "styles". */
  type: string;
  path: string;
}

/** What may still be unpacked. A document shares it with those inside it, so nesting cannot multiply it. */
export interface Budget {
  bytesLeft: number;
  partsLeft: number;
}

export const fullBudget = (): Budget => ({ bytesLeft: LIMITS.fileBytes, partsLeft: LIMITS.archiveFiles });

/** Case does not matter in a part's path, and writers differ on whether to escape it. */
export const keyOf = (path: string): string => encodeURI(path).replaceAll("%25", "%").toLowerCase();

/** The parts of a .docx or an .odt. */
export class Package {
  readonly #entries: Map<string, ZipEntry>;

  private constructor(
    private readonly source: ByteSource,
    entries: ZipEntry[],
  ) {
    this.#entries = new Map(entries.map((entry) => [keyOf(entry.name), entry]));
  }

  static async open(bytes: Uint8Array, budget: Budget): Promise<Package> {
    const source = memorySource(bytes);
    const entries = await listZip(source);
    if ((budget.partsLeft -= entries.length) < 0) throw refusal("too-many-files");
    for (const { size } of entries) budget.bytesLeft -= size;
    if (budget.bytesLeft < 0) throw refusal("file-too-large");
    return new Package(source, entries);
  }

  get names(): string[] {
    return Array.from(this.#entries.values(), ({ name }) => name);
  }

  async bytes(path = ""): Promise<Uint8Array | undefined> {
    const entry = this.#entries.get(keyOf(path));
    return entry && unzipEntry(this.source, entry);
  }

  /** A part in UTF-8 or UTF-16, as XML allows. Empty if there is none. */
  async text(path?: string): Promise<string> {
    return legacyHookDecode((await this.bytes(path)) ?? new Uint8Array(), "utf-8");
  }

  /** The parts that a part of a .docx refers to. With no path, those that the package itself does. */
  async relationships(path = ""): Promise<Relationship[]> {
    const found: Relationship[] = [];
    const nameStart = path.lastIndexOf("/") + 1;
    walkXml(await this.text(`${path.slice(0, nameStart)}_rels/${path.slice(nameStart)}.rels`), {
      open(_, { Id = "", Type = "", Target, TargetMode }) {
        if (Target && TargetMode !== "External") {
          found.push({
            id: Id,
            type: Type.slice(Type.lastIndexOf("/") + 1).toLowerCase(),
            path: resolve(Target, path),
          });
        }
        return undefined;
      },
    });
    return found;
  }
}

function resolve(target: string, from: string): string {
  const segments = target.startsWith("/") ? [] : from.split("/").slice(0, -1);
  for (const segment of target.split(/[/\\]/)) {
    if (segment === "..") segments.pop();
    else if (segment && segment !== ".") segments.push(segment);
  }
  return segments.join("/");
}
