// What set-up learns of a profile.
import type { Profile } from "./profile/text.js";
import type { Verdict } from "./report.js";

/** How a key is no secret: it is the page's demo key, or it is well known or short. */
export type Exposure = "demo" | "guessable";

/** A profile that is being set up. */
export interface Draft {
  /** Its decimal keys are strings. */
  profile: Profile;
  /** What the operator must still add: settings that generators do not save, and a key that is kept elsewhere. */
  needs: string[];
  /** Why the key is no secret or is weak, or why pasted settings mark little or nothing. */
  warning: string | null;
  /** Set if the key is no secret. */
  exposure: Exposure | null;
  /** What else the operator should know of these settings. */
  notes: string[];
  /** The command or code that switches this mark on. It holds the key. */
  launch: string;
}

/** What a stored system's sample says, with no search for near misses. */
export interface Recheck {
  /** The sample matches well enough for a profile file that already holds it to open. */
  recognized: boolean;
  /** Equal for two systems that find the same texts. Like a marked text, it lets anyone test a guess at the key. */
  fingerprint: string;
}

/** The length at which about half of the texts that are like the sample are found, with a 90% range. */
export interface Strength {
  words: number;
  fewestWords: number;
  mostWords: number;
}

/** What a marked sample says about a profile. */
export interface Proof extends Recheck {
  /** The mark was found, and no near miss matches far better. */
  proved: boolean;
  verdict: Verdict;
  log10P: number;
  scoredTokens: number;
  /** Null unless the mark was found. */
  strength: Strength | null;
  /** How many near misses were tried. */
  tried: number;
  /** The one that matches, with what differs in words. Its p-value pays for all that were tried. */
  nearMiss: { draft: Draft; changes: string[]; log10P: number } | null;
}
