// The catalogue's own modules, which the package does not export.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { bundle } from "../../scripts/bundle.js";
import { ROOT } from "../../scripts/shell.js";

async function load(...files) {
  const contents = files.map((file) => `export * from "./${file}";`).join("");
  const { outputFiles } = await bundle({
    stdin: { contents, resolveDir: join(ROOT, "js/words") },
    write: false,
  });
  return import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`);
}

const words = await load(
  "format.ts",
  "language.ts",
  "extent.ts",
  "errors.ts",
  "en/errors.ts",
  "unread.ts",
  "report-strings.ts",
);

test("every translation has the original's strings, with the same placeholders", async () => {
  const parts = readdirSync(join(ROOT, "js/words/en"));
  const placeholders = (strings) =>
    Object.entries(strings).map(([key, text]) => [
      key,
      new Set(text.match(/(?<!one |other )\{\w+(?=[,}])/g)),
    ]);
  const original = await load(...parts.map((part) => `en/${part}`));
  for (const language of Object.keys(words.LANGUAGE_NAMES)) {
    const translation = await load(...parts.map((part) => `${language}/${part}`));
    for (const [name, strings] of Object.entries(original))
      assert.deepEqual(new Map(placeholders(translation[name])), new Map(placeholders(strings)));
  }
});

test("the first language that the catalogue has is chosen, with its region", () => {
  const locale = (wanted) => words.chooseLanguage(wanted).locale;
  const wanted = [["ca", "es-419", "en"], "es_MX.UTF-8", "ES", "est", "constructor", "", undefined];
  assert.deepEqual(wanted.map(locale), ["es-419", "es-MX", "es", "en", "en", "en", "en"]);
});

test("plural forms follow the language, and a value is never read as a template", () => {
  const template = "{n, plural, one {# plik} few {# pliki} other {# plików}}: {name}";
  assert.deepEqual(
    [1, 22, 5].map((n) => words.fill(template, { n, name: "#{n}" }, "pl")),
    ["1 plik: #{n}", "22 pliki: #{n}", "5 plików: #{n}"],
  );
});

test("an extent counts the words in passages, and those ignored", () => {
  const text = "word ".repeat(704);
  const tokens = { start: [0, 4, 9], end: [4, 9, 14], status: [3, 3, 0] };
  const extentOf = (verdict, passages) => words.extentOf({ verdict, passages, tokens }, text);
  const extent = extentOf("found", [{ start: 499, end: 499 + 5 * 187 }]);
  assert.deepEqual(extent, { words: 704, passages: 1, passageWords: 187, ignoredWords: 2 });
  assert.equal(words.describeExtent(extent), "About 190 of 704 words, in 1 passage");
  assert.equal(
    words.describeExtent(extent, words.reportStrings("es")),
    "Aproximadamente 190 de 704 palabras, en 1 pasaje",
  );
  assert.match(
    words.describeExtent({ words: 706, passages: 2, passageWords: 706 }),
    /706 of 706 words, in 2 passages/,
  );
  assert.match(words.describeExtent(extentOf("found", [])), /only in the text as a whole \(704 words\)/);
  assert.match(words.describeIgnored(extent, true), /about 2 words/);
  assert.match(words.describeIgnored({ ignoredWords: 0 }, true), /nothing was ignored/);
  assert.equal(words.describeIgnored({ ignoredWords: 0 }, false), "");
});

test("unread pages are named, and errors are translated by their code", () => {
  const unread = [{ kind: "scanned-pages", pages: [2, 3, 4, 7] }];
  assert.match(words.describeUnread(unread)[0], /on pages 2 to 4 and 7\.$/);
  assert.match(words.describeUnread(unread, words.reportStrings("es"))[0], /^En las páginas 2 a 4 y 7 /);
  const error = { code: "locked-file", message: "Locked." };
  assert.equal(words.describeError(error), "Locked.");
  assert.match(words.describeError(error, "es-MX"), /contraseña/);
  assert.equal(words.describeError({ code: "toString", message: "Odd." }, "es"), "Odd.");
  const slides = { code: "unsupported-type", message: words.TYPE_ADVICE.slides };
  assert.match(words.describeError(slides, "es"), /diapositivas/);
});
