// What was dropped or picked, as a flat list of files.

export interface Upload {
  id: number;
  /** The file's name, after those of the folders that were given with it. */
  path: string;
  file: File;
  /** Why the browser would not hand it over. `file` is then empty. */
  reason?: string;
}

let count = 0;

export function uploadOf(file: File, path = file.webkitRelativePath || file.name): Upload {
  return { id: count++, path, file };
}

/** The same for two uploads of one unchanged file. */
export function identityOf({ path, file }: Upload): string {
  return `${file.size} ${file.lastModified} ${path}`;
}

/** Call it during the drop event: the browser empties `items` afterwards. */
export async function droppedUploads({ items }: DataTransfer): Promise<Upload[]> {
  const dropped = [...items].map((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? uploadsIn(entry) : file ? [uploadOf(file)] : [];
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
    children.sort((a, b) => (a.name < b.name ? -1 : 1));
    return (await Promise.all(children.map(uploadsIn))).flat();
  } catch {
    const reason = "The browser could not open this. Add it with “Choose files” or “Choose a folder”.";
    return [{ ...uploadOf(new File([], entry.name, { lastModified: 0 }), path), reason }];
  }
}
