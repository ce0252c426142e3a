import type { Unread } from "../document.js";
import { REPORT_STRINGS } from "../words/report-strings.js";
import { describeUnread as sentencesOn } from "../words/unread.js";

/** What was not read and what to do about it, in a teacher's words. Empty if all was read. */
export function describeUnread(unread: readonly Unread[]): string {
  return unread.length === 0 ? "" : [...sentencesOn(unread), REPORT_STRINGS.unreadRemedy].join(" ");
}
