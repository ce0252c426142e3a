// Has real programs render fixtures/formatted.md again: node tests/files/make-formatted-fixtures.js
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { render, RENDERINGS } from "./render.js";

const fixtures = join(import.meta.dirname, "fixtures");
const markdown = readFileSync(join(fixtures, "formatted.md"), "utf8");
const scratch = mkdtempSync(join(tmpdir(), "fixtures-"));
for (const rendering of RENDERINGS) {
  const [path] = await render([markdown], rendering, scratch);
  copyFileSync(path, join(fixtures, `formatted.${rendering.replace("-", ".")}`));
}
rmSync(scratch, { recursive: true });
