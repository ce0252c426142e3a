// What was dropped or picked, as a flat list of files.
import { STRINGS } from "../strings.js";

export interface Upload {
  id: number;
  /** The file's name, after those of the folders that were given with it. */
  path: string;
  file: File;
  /** The same for the uploads that were added at one time. */
  group?: number;
  /** Why it is not to be read. */
  reason?: string;
}

let count = 0;

export function uploadOf(file: File, path = file.webkitRelativePath || file.name): Upload {
  return { id: count++, path, file };
}

/** Control characters could make a file's name pass for another, so they are shown as a sign. */
export const displayName = (path: string): string => path.replace(/[\p{Cc}\p{Bidi_Control}]/gu, "\uFFFD");

/** Only Chromium has it. */
type WithHandle = { getAsFileSystemHandle?(): Promise<FileSystemHandle> };

/** Call it during the drop event: the browser empties `items` afterwards. */
export async function droppedUploads({ items }: DataTransfer): Promise<Upload[]> {
  const dropped = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (!entry?.isDirectory) return file ? [uploadOf(file)] : [];
    // Chromium lets a page that is itself a file read no entries, but it does give it handles.
    const handle = location.protocol === "file:" && (item as WithHandle).getAsFileSystemHandle?.();
    return handle ? uploadsUnder(handle, entry.name) : uploadsIn(entry);
  });
  return (await Promise.all(dropped)).flat();
}

async function uploadsIn(entry: FileSystemEntry): Promise<Upload[]> {
  const path = entry.fullPath.slice(1);
  try {
    if (entry.isFile) {
      const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
      return [uploadOf(file, path)];
    }
    const reader = (entry as FileSystemDirectoryEntry).createReader();
    const children: FileSystemEntry[] = [];
    // A folder is handed over in parts, and an empty part ends it.
    for (;;) {
      const part = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
      if (part.length === 0) break;
      children.push(...part);
    }
    children.sort(byName);
    return (await Promise.all(children.map(uploadsIn))).flat();
  } catch {
    return [refused(path)];
  }
}

async function uploadsUnder(
  given: FileSystemHandle | Promise<FileSystemHandle>,
  path: string,
): Promise<Upload[]> {
  try {
    const handle = await given;
    if (handle.kind === "file") return [uploadOf(await (handle as FileSystemFileHandle).getFile(), path)];
    const children: FileSystemHandle[] = [];
    for await (const child of (handle as FileSystemDirectoryHandle).values()) children.push(child);
    children.sort(byName);
    return (await Promise.all(children.map((child) => uploadsUnder(child, `${path}/${child.name}`)))).flat();
  } catch {
    return [refused(path)];
  }
}

const byName = (a: { name: string }, b: { name: string }): number => (a.name < b.name ? -1 : 1);

const refused = (path: string): Upload => ({
  ...uploadOf(new File([], ""), path),
  reason: STRINGS.notHandedOver,
});
