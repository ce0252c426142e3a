export type Token =
  | { kind: "open" | "close" }
  /** A control word, such as `\fs24`, or a control symbol, such as `\~`. */
  | { kind: "control"; word: string; value: number | undefined }
  /** Text in the current code page. */
  | { kind: "bytes"; bytes: Uint8Array };

export function* rtfTokens(file: Uint8Array): Generator<Token> {
  // One character for each byte, so that a match's offsets are the file's too.
  const source = new TextDecoder("latin1").decode(file);
  const pattern = /\\([a-zA-Z]{1,32})(-?\d{1,10})? ?|\\'([\da-fA-F]{2})|\\([^])|([{}])|([^\\{}\r\n]+)/g;
  for (let match; (match = pattern.exec(source));) {
    const [, word, digits, hex, symbol, brace, text] = match;
    if (word === "bin") pattern.lastIndex += Math.max(Number(digits ?? 0), 0);
    else if (word) yield { kind: "control", word, value: digits ? Number(digits) : undefined };
    else if (hex) yield { kind: "bytes", bytes: Uint8Array.of(Number.parseInt(hex, 16)) };
    else if (brace) yield { kind: brace === "{" ? "open" : "close" };
    else if (symbol && !"\\{}".includes(symbol)) yield { kind: "control", word: symbol, value: undefined };
    else yield { kind: "bytes", bytes: file.subarray(match.index + (text ? 0 : 1), pattern.lastIndex) };
  }
}
