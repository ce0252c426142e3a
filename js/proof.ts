// What set-up learns of a profile.
import type { Profile } from "./profile/text.js";
import type { Verdict } from "./report.js";

/** A profile that is being set up. */
export interface Draft {
  /** Its decimal keys are strings. */
  profile: Profile;
  /** The settings that generators do not save, and that the operator must still add. */
  needs: string[];
  /** Why the key is no secret, if it is not. */
  warning: string | null;
  /** The command or code that switches this mark on. It holds the key. */
  launch: string;
}

/** What a marked sample says about a profile. */
export interface Proof {
  /** The mark was found, and no near miss matches far better. */
  proved: boolean;
  /** The sample matches well enough for a profile file that already holds it to open. */
  recognized: boolean;
  verdict: Verdict;
  log10P: number;
  scoredTokens: number;
  /** How many near misses were tried. */
  tried: number;
  /** The one that matches, with what differs in words. Its p-value pays for all that were tried. */
  nearMiss: { draft: Draft; changes: string[]; log10P: number } | null;
}
