const LITTER_FOLDER = /^(__MACOSX|\.git|\.Trashes|\.Spotlight-V100|\.fseventsd|\$RECYCLE\.BIN)$/i;
const LITTER_FILE =
  /^(\.DS_Store|\.localized|\.directory|(eh)?thumbs\.db|desktop\.ini|Icon\r)$|^(~\$|\.~lock\.|\._)/i;

const MOODLE = /^(.+?)_\d+_assignsubmission_/;
// An attachment's id has three digits or more, which keeps dates (essay_2025_10_final) from matching.
const CANVAS = /^([^\p{Lu}\s_]+)(?:_LATE|_late)?_[1-9]\d*_(?:[1-9]\d{2,}_|(text|link)(?: \(\d+\))?\.html$)/u;

const segmentsOf = (path: string): string[] => path.split(/[/\\]/);

/** Whether a path is something that an operating system or an editor leaves behind. */
export function isLitter(path: string): boolean {
  const segments = segmentsOf(path);
  return LITTER_FILE.test(segments.at(-1) ?? "") || segments.some((segment) => LITTER_FOLDER.test(segment));
}

/** The student that a Moodle or Canvas path names, in the file's own name or in a folder or zip around it. */
export function studentOf(path: string): string | undefined {
  const segments = segmentsOf(path.normalize()).reverse();
  for (const pattern of [MOODLE, CANVAS]) {
    for (const segment of segments) {
      const student = pattern.exec(segment)?.[1];
      if (student) return student;
    }
  }
  return undefined;
}

/** "text" or "link" for the page that Canvas writes in place of an uploaded file. */
export function canvasAnswerKind(path: string): string | undefined {
  return CANVAS.exec(segmentsOf(path).at(-1) ?? "")?.[2];
}
