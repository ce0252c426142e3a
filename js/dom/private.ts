/** For every field that takes a key, a text or a name. Writing aids can send it to a server, and form fillers keep it. */
export const PRIVATE = {
  spellcheck: "false",
  autocomplete: "off",
  autocorrect: "off",
  autocapitalize: "off",
  writingsuggestions: "false",
  translate: "no",
  "data-gramm": "false",
};
