// Finds wording that several flagged essays have in common. If the AI system wrote a handout, all who quote it are flagged.
import type { Passage } from "pivotmark";

export interface Flagged {
  /** Two files of one author share text for no special reason. */
  author: unknown;
  text: string;
  passages: Passage[];
}

export interface SharedPassage {
  text: string;
  words: number;
  authors: number;
}

/** A phrase of this many words is seldom written twice by chance. */
const PHRASE_WORDS = 8;
/** Fewer words than this cannot have flagged an essay. */
const FEWEST_WORDS = 20;
/** Only this much of a class is compared, so that a huge one does not hold up the page. */
const MOST_CHARACTERS = 2_000_000;

/** Each word's place, and the phrase that starts with it, whatever its case and punctuation. */
function phrasesOf(text: string): { start: number; end: number; phrase: string }[] {
  const found = [...text.matchAll(/\S+/g)].filter(([word]) => /[\p{L}\p{N}]/u.test(word));
  const words = found.map(([word]) => word.toLowerCase().replace(/[^\p{L}\p{N}]/gu, ""));
  return found.slice(PHRASE_WORDS - 1).map((last, at) => ({
    start: found[at]!.index,
    end: last.index + last[0].length,
    phrase: words.slice(at, at + PHRASE_WORDS).join(" "),
  }));
}

/** The longest stretch that touches a marked passage and that another author has too. */
export function sharedPassage(flagged: Flagged[]): SharedPassage | undefined {
  let room = MOST_CHARACTERS;
  const essays = flagged
    .filter(({ text }) => (room -= text.length) >= 0)
    .map((essay) => ({ ...essay, phrases: phrasesOf(essay.text) }));
  const authorsOf = new Map<string, Set<unknown>>();
  for (const { author, phrases } of essays)
    for (const { phrase } of phrases) authorsOf.set(phrase, (authorsOf.get(phrase) ?? new Set()).add(author));

  let longest: SharedPassage | undefined;
  for (const { text, passages, phrases } of essays) {
    const sharing = phrases.map(({ phrase }) => authorsOf.get(phrase)!.size);
    for (let first = 0, last = 0; first < phrases.length; first = ++last) {
      if (sharing[first]! < 2) continue;
      while (sharing[last + 1]! >= 2) last++;
      const [start, end, words] = [phrases[first]!.start, phrases[last]!.end, last - first + PHRASE_WORDS];
      const isMarked =
        passages.length === 0 || passages.some((passage) => passage.start < end && start < passage.end);
      if (isMarked && words >= FEWEST_WORDS && words > (longest?.words ?? 0))
        longest = { text: text.slice(start, end), words, authors: sharing[(first + last) >> 1]! };
    }
  }
  return longest;
}
