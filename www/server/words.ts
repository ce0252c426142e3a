import { fill } from "../../js/words/format.js";
import { type ServerStrings, serverStrings } from "../../js/words/server-strings.js";

export function serverWord(key: keyof ServerStrings, values: Record<string, string> = {}): string {
  const strings = serverStrings(document.documentElement.lang);
  return fill(strings[key], { server: location.host, ...values }, strings.locale);
}
