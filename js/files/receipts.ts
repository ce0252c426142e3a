// Blackboard writes a receipt for each attempt. It is no essay, but holds one that was typed into the site.

/** In bytes. A receipt with nothing typed takes a few hundred, and more for each file that it lists. */
export const LARGEST_BARE_RECEIPT = 2000;

const FIELD = /^Submission Field:/m;
const NOTHING_TYPED = /^There is no student submission text/;

/** The HTML that the student typed. Empty if there is none, and missing if the receipt's words are unknown. */
export function typedAnswerIn(receipt: string): string | undefined {
  const field = FIELD.exec(receipt);
  if (!field) return undefined;
  const rest = receipt.slice(field.index + field[0].length);
  const end = rest.lastIndexOf("\nComments:");
  const answer = (end < 0 ? rest : rest.slice(0, end)).trim();
  return NOTHING_TYPED.test(answer) ? "" : answer;
}
