// Pivotmark's own files, which are no essays, wherever a teacher drops them.
import { isResultFile } from "pivotmark/result";
import { isProfileFile } from "pivotmark/setup";
import { droppedProfile, droppedResult } from "../session.js";
import { STRINGS } from "../strings.js";
import type { Upload } from "./uploads.js";

/** Both kinds say what they are at their start. */
const HEAD_BYTES = 1024;

async function kindOf({ file }: Upload): Promise<"profile" | "result" | undefined> {
  const head = await file
    .slice(0, HEAD_BYTES)
    .text()
    .catch(() => "");
  if (head.trimStart().startsWith("{") && isProfileFile(head)) return "profile";
  return isResultFile(head) ? "result" : undefined;
}

/**
 * Opens a profile or a result file that came alone, and gives nothing back. Among other files a profile is only
 * refused, since a student's hand-in must not change the profile.
 */
export async function withoutOwnFiles(uploads: Upload[]): Promise<Upload[] | undefined> {
  const isAlone = uploads.length === 1 && !uploads[0]!.path.includes("/");
  const kinds = await Promise.all(
    uploads.map((upload) => (isAlone || /\.json$/i.test(upload.path)) && kindOf(upload)),
  );
  if (!isAlone || !kinds[0])
    return uploads.map((upload, at) =>
      kinds[at] === "profile" ? { ...upload, reason: STRINGS.profileAmongFiles } : upload,
    );
  if (kinds[0] === "result") location.hash = "verify";
  (kinds[0] === "profile" ? droppedProfile : droppedResult).set(uploads[0]!.file);
  return undefined;
}
