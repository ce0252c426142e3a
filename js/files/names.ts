// Whose file a path is, by the ways in which learning platforms name their downloads.

const LITTER_FOLDER = /^(__MACOSX|\.git|\.Trashes|\.Spotlight-V100|\.fseventsd|\$RECYCLE\.BIN)$/i;
const LITTER_FILE =
  /^(\.DS_Store|\.localized|\.directory|(eh)?thumbs\.db|desktop\.ini|Icon\r)$|^(~\$|\.~lock\.|\._)/i;

/** No file system allows a longer name, and the patterns would take long over one. */
const LONGEST_SEGMENT = 255;

export interface Identity {
  name: string;
  /** What the platform tells two students of one name apart by. */
  id?: string | undefined;
}

/** Looks at one folder, zip or file of a path. `inner` are the names below it, and `outer` the one above. */
type Platform = (segment: string, inner: string[], outer: string) => Identity | undefined;

export const segmentsOf = (path: string): string[] => path.split(/[/\\]/);

/** Whether a path is something that an operating system or an editor leaves behind. */
export function isLitter(path: string): boolean {
  const segments = segmentsOf(path);
  return LITTER_FILE.test(segments.at(-1) ?? "") || segments.some((segment) => LITTER_FOLDER.test(segment));
}

const CANVAS_ANSWER = String.raw`(?<kind>text|link)(?: \(\d+\))?\.html$`;
const CANVAS = new RegExp(
  String.raw`^(?<name>[^\p{Lu}\s_]+)(?<late>_LATE|_late)?_(?<id>[1-9]\d*)_(?:(?<file>[1-9]\d*)_|${CANVAS_ANSWER})`,
  "u",
);
const CANVAS_ANONYMOUS = new RegExp(
  String.raw`^(?:LATE_)?(?<name>anon_[A-Za-z\d]{5})_(?:[1-9]\d{2,}_|${CANVAS_ANSWER})`,
);
const CANVAS_QUIZ = /^(?<name>[^\p{Lu}\s]*[^\p{Lu}\s\d_])(?<id>[1-9]\d*)_question_\d+_[1-9]\d{2,}_/u;
const YEAR = /^(19|20)\d\d$/;
/** Such as 202610, 20261015, 20261015142231 or 20262027. */
const DATE = /^20[1-4]\d((0[1-9]|1[0-2])(([0-2]\d|3[01])(\d{4}|\d{6})?)?|20[1-4]\d)$/;

/** People name files with words and numbers too, so these must look like a database's, and not like dates. */
function areCanvasIds(user: string, file: string, isFolder: boolean): boolean {
  if (DATE.test(user) || DATE.test(file)) return false;
  if (file.length >= 5) return user.length >= (isFolder ? 3 : 2);
  return !isFolder && user.length >= 3 && file.length === 4 && !YEAR.test(user) && !YEAR.test(file);
}

const canvas: Platform = (segment, inner) => {
  const other = (CANVAS_ANONYMOUS.exec(segment) ?? CANVAS_QUIZ.exec(segment))?.groups;
  if (other?.name) return { name: other.name, id: other.id };
  const { name, late, id = "", file } = CANVAS.exec(segment)?.groups ?? {};
  // Canvas makes no folders, but a teacher may have unpacked a student's zip.
  const isFolder = inner.length > 0 && !/\.zip$/i.test(segment);
  return name && (late || !file || areCanvasIds(id, file, isFolder)) ? { name, id } : undefined;
};

const MOODLE = /^(?<name>.+?)(?:_(?<id>\d+))?_assignsubmission_/;
/** What stands for the name under blind marking, in the languages that Moodle is most used in. */
const PARTICIPANT = /^(Participante?|Partecipante|Teilnehmer(.?in)?|Deelnemer)$/;

const moodle: Platform = (segment) => {
  const { name, id } = MOODLE.exec(segment)?.groups ?? {};
  if (!name) return undefined;
  return id && PARTICIPANT.test(name) ? { name: `${name} ${id}` } : { name, id };
};

const BLACKBOARD =
  /^.+_(?<name>[^_]+)_(?:attempt|Versuch|intento|tentativ[aeo]|poging)_\d{4}(?:-\d\d){5}(?:(?<receipt>\.txt$)|[_.]|$)/;

const blackboard: Platform = (segment) => {
  const name = BLACKBOARD.exec(segment)?.groups?.name;
  // A user name may hold underscores as the title does, so all that comes before it counts as its id.
  return name ? { name, id: segment.slice(0, segment.lastIndexOf(`_${name}_`)) } : undefined;
};

/** "Oct 10, 2025 1022 AM", in any order and language. */
const BRIGHTSPACE_TIME = String.raw`[^-]*\b\d{4},? \d{1,2}[_.:h]?\d\d(?:\s?[AaPp]\.?[Mm]\.?)?`;
const BRIGHTSPACE = new RegExp(String.raw`^(?<id>\d+)-\d+ - (?<name>.+?) ?- ${BRIGHTSPACE_TIME}(?: - |$)`);
const BRIGHTSPACE_DOWNLOAD = new RegExp(String.raw` Download ${BRIGHTSPACE_TIME}( \(\d+\))?(\.zip)?$`);

const brightspace: Platform = (segment) => {
  const { name, id } = BRIGHTSPACE.exec(segment)?.groups ?? {};
  return name ? { name, id } : undefined;
};

const TEAMS = /^(Submitted|Working) files(\.zip)?$/;

/** Below the student come the assignment, perhaps a version, and the file. In any other order it is not Teams' layout. */
const teams: Platform = (segment, inner, outer) => {
  const versionAt = inner.findIndex((name) => /^Version \d+$/.test(name));
  const fits = inner.length >= 2 && (versionAt < 0 || versionAt === 1);
  return TEAMS.test(outer) && !TEAMS.test(segment) && fits ? { name: segment } : undefined;
};

const schoology: Platform = (segment, [revision = "", file]) => {
  const { name, id } = /^(?<name>.+) - (?<id>[\w.@-]+)$/.exec(segment)?.groups ?? {};
  return name && file && /^Revision \d+ - /.test(revision) ? { name, id } : undefined;
};

/** Canvas's pattern is the easiest to meet by chance, so it comes last. */
const PLATFORMS = [moodle, blackboard, brightspace, teams, schoology, canvas];

/** The platform's own part of a path lies outside anything that the student named, so the outermost match counts. */
export function identityOf(path: string): Identity | undefined {
  const segments = segmentsOf(path.normalize()).map((segment) => segment.slice(0, LONGEST_SEGMENT));
  for (const platform of PLATFORMS) {
    for (const [at, segment] of segments.entries()) {
      const identity = platform(segment, segments.slice(at + 1, at + 4), segments[at - 1] ?? "");
      if (identity) return identity;
    }
  }
  return undefined;
}

/** The student that a path names, in the file's own name or in a folder or zip around it. */
export const studentOf = (path: string): string | undefined => identityOf(path)?.name;

const fileNameOf = (path: string): string => (segmentsOf(path).at(-1) ?? "").slice(0, LONGEST_SEGMENT);

/** "text" or "link" for the page that Canvas writes in place of an uploaded file. */
export function canvasAnswerKind(path: string): string | undefined {
  return (CANVAS_ANONYMOUS.exec(fileNameOf(path)) ?? CANVAS.exec(fileNameOf(path)))?.groups?.kind;
}

/** Whether this is the text file that Blackboard writes for each attempt. */
export const isReceipt = (path: string): boolean =>
  Boolean(BLACKBOARD.exec(fileNameOf(path))?.groups?.receipt);

/** The folder in which Brightspace has put a listing of its own, if this path shows one. */
export function brightspaceFolderOf(path: string): string | undefined {
  const segments = segmentsOf(path).map((segment) => segment.slice(0, LONGEST_SEGMENT));
  const at = segments.findIndex(
    (segment, index) => BRIGHTSPACE.test(segment) || BRIGHTSPACE_DOWNLOAD.test(segments[index - 1] ?? ""),
  );
  return at < 0 ? undefined : segments.slice(0, at).join("/");
}
