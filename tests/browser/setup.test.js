import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { interpretConfig, openProfileFile, saveProfileFile } from "pivotmark/setup";
import { ESSAYS, TOKENIZER } from "../fixtures/index.js";
import { ggufOf } from "../js/gguf-support.js";
import { markedText } from "../js/marked-text.js";
import { assertAccessible, startSite } from "./support.js";

const site = await startSite();
after(() => site.close());

const fixture = (name) => readFileSync(new URL(`../fixtures/${name}.json`, import.meta.url), "utf8");
const [PLAIN, LOCKED] = [fixture("profile-v1"), fixture("profile-v1-locked")];
const PASSPHRASE = "café river hill lamp";
const [AUTUMN, SPRING] = (await openProfileFile(PLAIN)).systems;
const ESSAY = ESSAYS[1];

const bar = (page) => page.getByRole("region", { name: "Profile" });
const steps = (page) => page.locator("[data-view=setup]");
const button = (scope, name) => scope.getByRole("button", { name, exact: true });
const press = (scope, name) => button(scope, name).click();
const box = (scope, label) => scope.getByLabel(label, { exact: true }).filter({ visible: true });
const sees = (scope, text) => scope.getByText(text).filter({ visible: true }).first().waitFor();
const uses = (page, name) => bar(page).locator("strong").getByText(name, { exact: true }).waitFor();
const databases = (page) => page.evaluate(() => indexedDB.databases());

async function open(t, path, options) {
  const page = await site.open(t, path, options);
  await uses(page, "Demo profile");
  return page;
}

function pick(scope, label, contents, name = "picked.json") {
  return scope
    .getByLabel(label)
    .setInputFiles({ name, mimeType: "application/json", buffer: Buffer.from(contents) });
}

async function unlock(scope, passphrase) {
  await box(scope, "Passphrase").fill(passphrase);
  await box(scope, "Passphrase").press("Enter");
}

async function prove(page, sample) {
  await box(page, "Sample from your server").fill(sample);
  await press(page, "Prove it");
}

async function save(page) {
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Save the profile file")]);
  return { name: download.suggestedFilename(), text: readFileSync(await download.path(), "utf8") };
}

async function finds(page, essay) {
  await page.getByRole("textbox", { name: "Essay", exact: true }).fill(essay);
  await sees(page, /^Watermark found/);
}

test("from a new key, to a saved profile, to a fresh browser, to a watermark found", async (t) => {
  const operator = await open(t, "#setup", { permissions: ["clipboard-read", "clipboard-write"] });
  const requests = [];
  operator.on("request", (request) => request.url().startsWith("blob:") || requests.push(request.url()));
  await operator.getByLabel("Make a new key").check();
  await box(operator, "Engine").selectOption("sglang");
  await press(operator, "Make a key");
  await press(operator, "Copy");
  await sees(operator, "Copied.");
  const [{ profile }] = await interpretConfig(await operator.evaluate(() => navigator.clipboard.readText()));
  assert.equal(profile.format, "sglang");

  await prove(operator, await markedText(profile, TOKENIZER));
  await sees(operator, /^Proved$/);
  await box(operator, "Profile name").fill("Year 9 <b>/ tutor");
  await box(operator, "Passphrase (optional)").fill(PASSPHRASE);
  await press(operator, "Save the profile file");
  await sees(operator, "The two passphrases differ");
  await box(operator, "Passphrase again").fill(PASSPHRASE);
  const file = await save(operator);
  assert.equal(file.name, "Year 9 _b_ tutor.pivotmark.json");
  assert.ok(!file.text.includes(profile.config.key));
  assert.deepEqual(requests, []);
  await assertAccessible(operator);

  const teacher = await open(t);
  await pick(teacher, "Open a profile file", file.text);
  await unlock(teacher, "not this one");
  await sees(teacher, "That passphrase does not open");
  await uses(teacher, "Demo profile");
  await assertAccessible(teacher);
  await unlock(teacher, PASSPHRASE);
  await uses(teacher, "Year 9 <b>/ tutor");
  assert.deepEqual(await databases(teacher), []);
  await finds(teacher, await markedText(profile, TOKENIZER, 300));
});

test("a pasted config checks an essay in two clicks, and is said not to be proved", async (t) => {
  const page = await open(t);
  await sees(bar(page), "tells nothing about a real essay");
  await bar(page).getByRole("link", { name: "config" }).click();
  await box(page, "Engine config").fill(
    `vllm serve m --watermark-config '{"key": ${ESSAY.profile.config.key}}'`,
  );
  await press(page, "Use these settings now");
  await sees(bar(page), "not proved");
  await finds(page, ESSAY.text);
});

test("settings that fit two engines are asked about, and so is what they lack", async (t) => {
  const { profile, text } = ESSAYS.find((essay) => essay.profile?.format === "transformers-synthid");
  const page = await open(t, "#setup", { colorScheme: "dark", viewport: { width: 390, height: 800 } });
  await box(page, "Engine config").fill('{"key": 42, "context_widht": 3}');
  await sees(page, 'unknown setting "context_widht"');
  await box(page, "Engine config").fill('{"key": 42, "enforce": true}');
  await sees(page, "can be guessed");

  await box(page, "Engine config").fill(JSON.stringify({ keys: profile.config.keys }));
  const question = page.getByRole("group", { name: "Which do you run?" });
  await question.waitFor();
  assert.equal(await question.getByRole("radio", { checked: false }).count(), 2);
  assert.equal(await question.getByRole("radio", { checked: true }).count(), 0);
  await press(page, "Use these settings now");
  await sees(page, "First complete the watermark settings");
  await question.getByLabel("SynthID, in transformers").check();
  await sees(page, "Also give device");
  await assertAccessible(page);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

  await box(page, "device").selectOption("cuda");
  await prove(page, text);
  await sees(page, 'device is "cpu"');
  await press(page, "Adopt these settings");
  await sees(page, /^Proved$/);
  assert.equal(await box(page, "device").inputValue(), "cpu");
});

test("a failed proof says why, and any change voids a proof", async (t) => {
  const page = await open(t, "#setup");
  await page.getByLabel("Fill in a form").check();
  const key = box(page, "key");
  await key.fill(AUTUMN.profile.config.key);
  assert.deepEqual(await key.evaluate((input) => [input.autocomplete, input.spellcheck]), ["off", false]);
  await prove(page, "the town");
  await sees(page, "the sample is too short");
  await prove(page, AUTUMN.sample);
  await sees(page, "The tokenizer is not this model's own");
  await assertAccessible(page);

  await pick(page, "Pick tokenizer.json", AUTUMN.tokenizer.slice(0, 500));
  await press(page, "Prove it");
  await sees(page, "First pick a tokenizer");
  await pick(page, "Pick tokenizer.json", AUTUMN.tokenizer);
  const changes = [
    () => box(page, "context_width").fill("4"),
    () => box(page, "Sample from your server").fill(`${AUTUMN.sample} day`),
    () => page.getByLabel("SmolLM2's").check(),
  ];
  for (const change of changes) {
    await press(page, "Prove it");
    await sees(page, /^Proved$/);
    await change();
    await sees(page, "Prove it again");
    await press(page, "Save the profile file");
    await sees(page, "There is no system to save");
  }
});

for (const [name, outcome] of [
  ["Prove it", /^Proved$/],
  ["Use these settings now", "settings not proved"],
]) {
  test(`"${name}" waits for a paste that is still being read`, async (t) => {
    const page = await open(t, "#setup");
    await page.getByLabel("SmolLM2's").check();
    await box(page, "Sample from your server").fill(ESSAY.text);
    const paste = (field, [config, pressed]) => {
      field.value = config;
      field.dispatchEvent(new Event("input"));
      pressed.click();
    };
    const pressed = await button(page, name).elementHandle();
    await box(page, "Engine config").evaluate(paste, [JSON.stringify(ESSAY.profile), pressed]);
    await sees(page, outcome);
  });
}

test("a saved file gains systems and loses one, and keeps its lock", async (t) => {
  const page = await open(t, "#setup");
  await pick(page, "Start from a saved file", LOCKED);
  await unlock(steps(page), PASSPHRASE);
  await press(page, "Retire system 1");
  for (const [index, { profile, text }] of [ESSAY, ESSAYS[2]].entries()) {
    await box(page, "Engine config").fill(JSON.stringify(profile));
    await prove(page, text);
    await sees(page, /^Proved$/);
    await press(page, "Save the profile file");
    await sees(page, "Give each system a name of its own");
    await page.getByLabel(`Name of system ${index + 2}`).fill(`Term ${index + 1}`);
    if (index === 0) await press(page, "Keep it and add another");
  }
  const { text } = await save(page);
  await assert.rejects(openProfileFile(text), { code: "passphrase-needed" });
  const { name, systems } = await openProfileFile(text, { passphrase: PASSPHRASE });
  assert.deepEqual(
    [name, ...systems.map(({ profile }) => profile.name)],
    ["Example school", "Spring", "Term 1", "Term 2"],
  );

  await press(page, "Use this profile now");
  await uses(page, "Example school");
  await finds(page, ESSAYS[2].text);
  await sees(page, "Term 2");
});

test("a damaged, newer or wrong file is explained, and the profile in use stays", async (t) => {
  const page = await open(t);
  await pick(page, "Open a profile file", PLAIN);
  await uses(page, "Example school");
  const files = [
    [PLAIN.slice(0, 900), "damaged or incomplete"],
    [PLAIN.replace('"version": 1', '"version": 2'), "from a newer Pivotmark"],
    [PLAIN.replace('"context_window": 3', '"context_window": 4'), "no longer finds its own marked sample"],
    [JSON.stringify(ESSAY.profile), "not a profile file"],
  ];
  for (const [contents, error] of files) {
    await pick(page, "Open a profile file", contents);
    await sees(bar(page), error);
    await uses(page, "Example school");
  }
  await finds(page, SPRING.sample);
  await press(page, "Use the demo");
  await uses(page, "Demo profile");
});

test("a profile is remembered only when asked, and forgotten in one click", async (t) => {
  const page = await open(t);
  await pick(page, "Open a profile file", PLAIN);
  await uses(page, "Example school");
  await page.reload();
  await uses(page, "Demo profile");
  await pick(page, "Open a profile file", PLAIN);
  await press(page, "Remember on this device");
  await sees(page, "Remembered on this device");
  await page.reload();
  await uses(page, "Example school");
  await press(page, "Use the demo");
  await press(page, "Use “Example school”");
  await press(page, "Forget");
  await sees(page, "Forgotten");
  assert.deepEqual(await databases(page), []);
  await page.reload();
  await uses(page, "Demo profile");
});

test("a remembered profile that is locked or damaged never gives way to the demo", async (t) => {
  const page = await open(t);
  await pick(page, "Open a profile file", LOCKED);
  await unlock(page, PASSPHRASE);
  await press(page, "Remember on this device");
  await sees(page, "It is stored locked");
  await page.reload();
  await sees(page, "“Example school” is locked");
  await uses(page, "None in use");
  await unlock(page, PASSPHRASE);
  await uses(page, "Example school");

  const stored = await page.evaluate(async () => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("pivotmark"));
    const store = database.transaction("profile", "readwrite").objectStore("profile");
    const record = await done(store.get("remembered"));
    store.put({ ...record, source: { profile: record.source.profile.slice(0, 99) } }, "remembered");
    await new Promise((resolve) => (store.transaction.oncomplete = resolve));
    return JSON.stringify({
      ...record,
      source: { ...record.source, profile: new TextDecoder().decode(record.source.profile) },
    });
  });
  assert.deepEqual(JSON.parse(stored), {
    name: "Example school",
    source: { profile: LOCKED },
    isProved: true,
  });
  await page.reload();
  await sees(page, "damaged or incomplete");
  await uses(page, "None in use");
  await press(page, "Forget “Example school”");
  await sees(page, "Forgotten");
});

test("refused storage is said plainly", async (t) => {
  const page = await open(t);
  await page.addInitScript(() => {
    IDBFactory.prototype.open = IDBFactory.prototype.databases = () => {
      throw new DOMException("Denied.", "SecurityError");
    };
  });
  await page.reload();
  await sees(page, "cannot remember a profile");
  await pick(page, "Open a profile file", PLAIN);
  await press(page, "Remember on this device");
  await sees(page, "so it is not remembered");
  assert.equal(await button(page, "Forget").count(), 0);
});

const namesIn = async ({ text }) => (await openProfileFile(text)).systems.map(({ profile }) => profile.name);
const toneOf = (page, text) => page.locator(".notice", { hasText: text }).getAttribute("data-tone");

async function proveEssay(page, { profile, text }) {
  await box(page, "Engine config").fill(JSON.stringify(profile));
  await prove(page, text);
  await sees(page, /^Proved$/);
}

async function remembering(t) {
  const page = await open(t);
  await pick(page, "Open a profile file", PLAIN);
  await press(page, "Remember on this device");
  await sees(page, "Remembered on this device");
  return page;
}

test("a double-click on Forget forgets, in other tabs too, and can be undone", async (t) => {
  const page = await remembering(t);
  const other = await page.context().newPage();
  await other.goto(page.url());
  await sees(other, "Remembered on this device");
  assert.equal(await bar(other).getByRole("link").count(), 0);
  await button(page, "Forget").dblclick({ delay: 100 });
  await button(other, "Remember on this device").waitFor();
  await sees(page, "Forgotten");
  assert.deepEqual(await databases(page), []);
  await press(page, "Undo");
  await sees(other, "Remembered on this device");
});

test("an updated file takes the place of the remembered one of its name", async (t) => {
  const page = await remembering(t);
  await pick(
    page,
    "Open a profile file",
    await saveProfileFile({ name: "Example school", systems: [SPRING] }),
  );
  await sees(page, "in place of the earlier “Example school”");
  await page.reload();
  await sees(page, "Remembered on this device");
  await page.getByRole("textbox", { name: "Essay", exact: true }).fill(AUTUMN.sample);
  await sees(page, /^No watermark found/);
});

test("a file with a public key says so, and one with dates takes a day", async (t) => {
  const page = await open(t);
  for (const [key, words] of [
    ["5582974171365096663", "Its key is public"],
    ["42", "can be guessed"],
  ]) {
    const profile = { format: "vllm", config: { key } };
    const system = { ...AUTUMN, profile, sample: await markedText(profile, AUTUMN.tokenizer) };
    await pick(
      page,
      "Open a profile file",
      await saveProfileFile({ name: `Key ${key.length}`, systems: [system] }),
    );
    await uses(page, `Key ${key.length}`);
    await sees(bar(page), words);
  }
  const systems = [
    { ...AUTUMN, until: "2026-12-18" },
    { ...SPRING, from: "2027-01-04" },
  ];
  await pick(page, "Open a profile file", await saveProfileFile({ name: "Dated", systems }));
  await box(page, "Written on").fill("2027-02-01");
  await press(page, "Use this date");
  await sees(page, "keys in use on February 1, 2027");
  await page.getByRole("textbox", { name: "Essay", exact: true }).fill(AUTUMN.sample);
  await sees(page, /^No watermark found/);
  await assertAccessible(page);
});

test("the bar speaks the page's language, and opens a profile that is dropped on a view", async (t) => {
  const page = await site.open(t, "?lang=es#class");
  await sees(page, "Perfil de demostración");
  await page
    .locator("[data-view=class] input[type=file]")
    .first()
    .setInputFiles({ name: "p.json", mimeType: "application/json", buffer: Buffer.from(LOCKED) });
  await sees(page, "«p.json» está protegido");
  await box(page, "Frase de contraseña").fill(PASSPHRASE);
  await press(page, "Desbloquear");
  await press(page, "Guardar en este dispositivo");
  await sees(page, "Guardado en este dispositivo");
});

test("no double-click or second proof loses a system, and retiring can be undone", async (t) => {
  const page = await open(t, "#setup");
  await pick(page, "Start from a saved file", PLAIN);
  await button(page, "Retire system 1").dblclick();
  await sees(page, "“Autumn” is retired");
  await proveEssay(page, ESSAY);
  await page.getByLabel("Name of system 2").fill("First");
  await proveEssay(page, ESSAYS[2]);
  assert.equal(await page.getByLabel("Name of system 3").inputValue(), "");
  await page.getByLabel("Name of system 3").fill("Second");
  await button(page, "Keep it and add another").dblclick();
  await assertAccessible(page);
  assert.deepEqual(await namesIn(await save(page)), ["Spring", "First", "Second"]);
  await press(page, "Undo");
  await page.getByRole("group", { name: "System 1" }).getByLabel("Last day").fill("2026-12-18");
  const saved = await save(page);
  assert.deepEqual(await namesIn(saved), ["Autumn", "Spring", "First", "Second"]);
  assert.equal(JSON.parse(saved.text).systems[0].until, "2026-12-18");
});

test("a replaced key can be had back, and leaving with an unsaved one is asked about", async (t) => {
  const page = await open(t, "#setup");
  await page.getByLabel("Make a new key").check();
  await button(page, "Make a key").dblclick();
  const first = await steps(page).locator("pre").textContent();
  assert.equal(await button(page, "Back to the previous key").count(), 0);
  await press(page, "Replace this key");
  await steps(page).locator("pre").filter({ hasNotText: first }).waitFor();
  await press(page, "Back to the previous key");
  await sees(page, first);
  const asked = page.waitForEvent("dialog");
  await page.evaluate(() => void setTimeout(() => location.reload()));
  const dialog = await asked;
  assert.equal(dialog.type(), "beforeunload");
  await dialog.dismiss();
  await sees(page, first);
});

test("a damaged file is no start, and a key is listed once however it is spelt", async (t) => {
  const page = await open(t, "#setup");
  await pick(page, "Start from a saved file", PLAIN.replace('"context_window": 3', '"context_window": 4'));
  await sees(page, "Its system 2 no longer finds its own sample");
  const twice = JSON.parse(PLAIN);
  const twin = structuredClone(twice.systems[0]);
  twin.profile = { ...twin.profile, name: "Again", config: { ...twin.profile.config, enforce: true } };
  twice.systems.push(twin);
  await pick(page, "Start from a saved file", JSON.stringify(twice));
  await sees(page, "listed once");
  await pick(page, "Pick tokenizer.json", AUTUMN.tokenizer);
  await proveEssay(page, { profile: twin.profile, text: AUTUMN.sample });
  await press(page, "Retire system 1");
  assert.deepEqual(await namesIn(await save(page)), ["Spring"]);
});

test("Save refuses a blank passphrase, asks about an unproved key, and outlasts typing", async (t) => {
  const page = await open(t, "#setup");
  await pick(page, "Pick tokenizer.json", ggufOf(TOKENIZER, { model: "gpt2", pre: "smollm" }), "model.gguf");
  await proveEssay(page, ESSAY);
  assert.equal(await toneOf(page, "words like these to find this mark"), "done");
  await box(page, "Profile name").fill("School");
  const lock = async (text) => {
    for (const label of ["Passphrase (optional)", "Passphrase again"]) await box(page, label).fill(text);
  };
  await lock(" ");
  await press(page, "Save the profile file");
  assert.equal(await toneOf(page, "only spaces"), "failed");
  await lock("");

  await box(page, "Engine config").fill(JSON.stringify(ESSAYS[2].profile));
  await prove(page, ESSAY.text);
  assert.equal(await toneOf(page, "The likely causes"), "caution");
  await press(page, "Save the profile file");
  await sees(page, "The key in step 1 is not proved");
  const downloaded = page.waitForEvent("download");
  // In one task, so that the save cannot end first.
  await button(page, "Save without it").evaluate((control) => {
    control.click();
    document
      .querySelector(".setup input[type=password]:not([required])")
      .dispatchEvent(new Event("input", { bubbles: true }));
  });
  assert.equal((await downloaded).suggestedFilename(), "School.pivotmark.json");
  await sees(page, "changed during the save");
});
