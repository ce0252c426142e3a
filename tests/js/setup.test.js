import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { gzipSync } from "node:zlib";
import { createDetector, LIMITS } from "pivotmark";
import * as setup from "pivotmark/setup";
import { ESSAYS, TOKENIZER } from "../fixtures/index.js";
import { markedText } from "./marked-text.js";

// Teachers hold files like these two, so they are never made anew.
const fixture = (name) => readFileSync(new URL(`../fixtures/${name}.json`, import.meta.url), "utf8");
const [PLAIN, LOCKED] = [fixture("profile-v1"), fixture("profile-v1-locked")];
const PASSPHRASE = "café river hill lamp";

const [AUTUMN, SPRING] = (await setup.openProfileFile(PLAIN)).systems;
const TINY = AUTUMN.tokenizer;
const KEY = AUTUMN.profile.config.key;
const HEX_KEY = SPRING.profile.config.key;

const vllm = (config) => ({ format: "vllm", config: { key: KEY, ...config } });
const sglang = (config) => ({ format: "sglang", config: { key: HEX_KEY, ...config } });
const formatsOf = async (text) => (await setup.interpretConfig(text)).map(({ profile }) => profile.format);

function refuses(work, code, message = /./) {
  return assert.rejects(work, (error) => {
    assert.equal(error.code, code);
    assert.match(error.message, message);
    for (const key of [KEY, HEX_KEY]) assert.ok(!`${error.stack}${error.cause}`.includes(key.slice(1, 9)));
    return true;
  });
}

async function check(options, text) {
  const detector = await createDetector(options);
  const report = detector.detect(text);
  detector.dispose();
  return report;
}

describe("new keys", () => {
  test("every format gets a fresh, valid key that its launch text holds", async () => {
    const answers = { device: "cpu", vocab_size: 1000 };
    for (const { name: format, settings } of await setup.listFormats()) {
      const [draft, other] = [await setup.newProfile({ format }), await setup.newProfile({ format })];
      const key = draft.profile.config[settings[0].name];
      assert.notDeepEqual(key, other.profile.config[settings[0].name]);
      assert.ok(draft.launch.includes(String(key)), format);
      const config = {
        ...draft.profile.config,
        ...Object.fromEntries(draft.needs.map((need) => [need, answers[need]])),
      };
      assert.ok(
        (await check({ profile: { format, config }, tokenizer: TINY }, AUTUMN.sample)).scoredTokens > 0,
      );
    }
  });

  test("a server's launch command forbids opting out, and reads back as the same key", async () => {
    for (const format of ["vllm", "sglang", "synthid"]) {
      const { profile, launch } = await setup.newProfile({ format });
      assert.match(launch, /"enforce(_all)?":true/);
      const [read, ...others] = await setup.interpretConfig(launch);
      assert.deepEqual([read.profile.format, others], [format, []]);
      assert.deepEqual(read.profile.config, { ...read.profile.config, ...profile.config });
    }
  });

  test("example keys and short keys are pointed out", async () => {
    const warning = async (profile) => (await setup.draftProfile(profile)).warning;
    assert.match(await warning(vllm({ key: 42 })), /guessed/);
    assert.match(await warning(sglang({ key: "0x0123456789ABCDEF" })), /example key/);
    assert.equal(await warning(vllm()), null);
  });
});

describe("pasted settings", () => {
  const spellings = {
    "bare JSON": `{"key": ${KEY}, "context_width": 3, "enforce": true}`,
    "a profile": `{"format": "vllm", "config": {"key": ${KEY}, "context_width": 3}}`,
    "single quotes": `vllm serve m --hf-overrides '{"a": 1}' --watermark-config '{"key": ${KEY}, "context_width": 3}' --port 1`,
    "escaped double quotes": `vllm serve m --watermark-config="{\\"key\\": ${KEY}, \\"context_width\\": 3}"`,
    "a continued line": `vllm serve m \\\n --watermark_config \\\n '{"key": ${KEY}, "context_width": 3}'`,
    "curled quotes": `--watermark-config ‘{“key”: ${KEY}, “context_width”: 3}’`,
    "dotted flags": `vllm serve m --watermark-config.key ${KEY} --watermark-config.context-width=3`,
  };
  for (const [name, text] of Object.entries(spellings)) {
    test(`${name}: all 64 bits of the key survive`, async () => {
      const drafts = await setup.interpretConfig(text);
      assert.deepEqual(
        drafts.map(({ profile }) => profile),
        [vllm({ context_width: 3 })],
      );
    });
  }

  test("settings that fit two engines give both, unless the command names one", async () => {
    assert.deepEqual(await formatsOf('{"key": "7305186429"}'), ["vllm", "sglang", "tensorrt-llm"]);
    assert.deepEqual(await formatsOf('{"keys": [1, 2, 3]}'), ["synthid", "transformers-synthid"]);
    assert.deepEqual(await formatsOf(`--enable-watermark --watermark-config '{"key": "7305186429"}'`), [
      "sglang",
    ]);
  });

  test("a generation_config.json says what it lacks", async () => {
    const read = async (watermarking_config) => {
      const drafts = await setup.interpretConfig(JSON.stringify({ do_sample: true, watermarking_config }));
      return drafts.map(({ profile, needs }) => [profile.format, ...needs]);
    };
    assert.deepEqual(await read({ keys: [7, 8], ngram_len: 5 }), [["transformers-synthid", "device"]]);
    assert.deepEqual(await read({ hashing_key: 9, bias: 2 }), [
      ["transformers-greenlist", "vocab_size", "device"],
    ]);
    await refuses(
      setup.interpretConfig('{"transformers_version": "5.0"}'),
      "invalid-profile",
      /watermarking_config/,
    );
  });

  test("a slip is named, and the key is not", async () => {
    const slips = [
      [`{"key": ${KEY}, "context_widht": 3}`, "invalid-profile", /context_widht/],
      [`{"key": ${KEY}, `, "invalid-profile", /JSON/],
      [`{"${KEY}": 1}`, "invalid-profile", /not shown/],
      [`{"key": 1, "algorithm": "${HEX_KEY}"}`, "invalid-profile", /algorithm/],
      [`vllm serve m --watermark-config '{"key": ${KEY}0}'`, "invalid-key", /2\^64/],
      ["--enable-watermark --watermark-config /etc/mark.json", "invalid-profile", /that file's text/],
      [KEY, "invalid-profile", /braces/],
    ];
    for (const [text, code, message] of slips) await refuses(setup.interpretConfig(text), code, message);
    await refuses(setup.draftProfile(vllm({ key: Number(KEY) })), "invalid-key", /string or a bigint/);
  });
});

describe("proof", () => {
  async function assertNearMiss(system, change) {
    const { proved, nearMiss } = await setup.proveSystem(system);
    assert.equal(proved, false);
    assert.match(nearMiss.changes.join("; "), change);
    assert.doesNotMatch(nearMiss.changes.join(), /[\da-f]{8}/);
    assert.ok((await setup.proveSystem({ ...system, profile: nearMiss.draft.profile })).proved);
  }

  const [digits, keyB] = ["7305186429", "51d3c8a97e20f6b4"];
  const dual = { algorithm: "dual_key_gumbel" };
  const slips = [
    [
      "a hexadecimal key read as decimal",
      vllm({ key: BigInt(`0x${digits}`) }),
      vllm({ key: digits }),
      /is hexadecimal$/,
    ],
    [
      "a decimal key read as hexadecimal",
      sglang({ key: BigInt(digits).toString(16) }),
      sglang({ key: digits }),
      /is decimal$/,
    ],
    ["the other engine", sglang({ key: digits }), vllm({ key: digits }), /^the format is "sglang"$/],
    [
      "TensorRT-LLM for vLLM",
      { ...vllm(), format: "tensorrt-llm" },
      vllm(),
      /^the format is "tensorrt-llm"$/,
    ],
    ["one key for two", vllm(dual), vllm(), /^`algorithm` is "dual_key_gumbel"$/],
    ["two keys for one", vllm(), vllm(dual), /^`algorithm` is "gumbel"$/],
    ["swapped keys", sglang({ key_b: keyB }), sglang({ key: keyB, key_b: HEX_KEY }), /swapped$/],
    ["a second key that is not used", sglang(), sglang({ key_b: keyB }), /^there is no `key_b`$/],
    ["the context width", vllm({ context_width: 2 }), vllm(), /^`context_width` is 2$/],
    ["two slips at once", vllm({ ...dual, context_width: 6 }), vllm(), /dual_key_gumbel.*is 6$/],
  ];
  for (const [name, actual, profile, change] of slips) {
    test(`near miss: ${name}`, async () => {
      await assertNearMiss({ profile, tokenizer: TINY, sample: await markedText(actual, TINY) }, change);
    });
  }

  const transformersSlips = [
    ["the SynthID device", "transformers-synthid", { device: "cuda" }, /^`device` is "cpu"$/],
    ["the SynthID format", "synthid", { device: "cpu" }, /^the format is "synthid"$/, "transformers-synthid"],
    ["the vocabulary size", "transformers-greenlist", { vocab_size: 50_000 }, /^`vocab_size` is 49152$/],
    ["the seeding scheme", "transformers-greenlist", { seeding_scheme: "selfhash" }, /lefthash/],
  ];
  for (const [name, actual, wrong, change, format = actual] of transformersSlips) {
    test(`near miss: ${name}`, async () => {
      const { profile, text } = ESSAYS.find((essay) => essay.profile?.format === actual);
      const typed = { format, config: { ...profile.config, ...wrong } };
      await assertNearMiss({ profile: typed, tokenizer: TOKENIZER, sample: text }, change);
    });
  }

  test("another key, another tokenizer or a few words prove nothing, and suggest nothing", async () => {
    const failures = [
      [{ sample: SPRING.sample }, "not-found"],
      [{ tokenizer: TOKENIZER }, "not-found"],
      [{ sample: "the town" }, "too-short"],
    ];
    for (const [wrong, expected] of failures) {
      const { proved, verdict, nearMiss } = await setup.proveSystem({ ...AUTUMN, ...wrong });
      assert.deepEqual([proved, verdict, nearMiss], [false, expected, null]);
    }
  });
});

describe("profile files", () => {
  const edited = (text, edit) => {
    const file = JSON.parse(text);
    edit(file);
    return JSON.stringify(file);
  };

  test("version 1 opens, plain and locked, however the passphrase's accent was typed", async () => {
    for (const options of [
      { profile: PLAIN },
      { profile: LOCKED, passphrase: PASSPHRASE.normalize("NFD") },
    ]) {
      const { verdict, profileName, system } = await check(options, SPRING.sample);
      assert.deepEqual([verdict, profileName, system.name], ["found", "Example school", "Spring"]);
    }
  });

  test("with several keys, the report names the match and pays for them all", async () => {
    const third = { ...vllm({ key: "9041736652810374" }), name: "Summer" };
    const systems = [
      AUTUMN,
      SPRING,
      { profile: third, tokenizer: TINY, sample: await markedText(third, TINY) },
    ];
    const saved = await setup.saveProfileFile({ name: "Three terms", systems });
    assert.equal(JSON.parse(saved).tokenizers.length, 1);
    for (const [index, { profile, tokenizer, sample }] of systems.entries()) {
      const [alone, among] = [
        await check({ profile, tokenizer }, sample),
        await check({ profile: saved }, sample),
      ];
      assert.deepEqual([among.system.name, among.system.index, among.system.of], [profile.name, index, 3]);
      assert.ok(Math.abs(among.log10P - alone.log10P - Math.log10(3)) < 1e-9);
      assert.ok(!JSON.stringify(among).includes(profile.config.key));
    }
  });

  test("two models each keep their own tokenizer", async () => {
    const [{ profile, text }] = ESSAYS;
    const systems = [
      AUTUMN,
      { profile: { ...profile, name: "SmolLM2" }, tokenizer: TOKENIZER, sample: text },
    ];
    const saved = await setup.saveProfileFile({ name: "Two models", systems });
    assert.equal((await check({ profile: saved }, text)).system.name, "SmolLM2");
    assert.equal((await check({ profile: saved }, AUTUMN.sample)).system.name, "Autumn");
  });

  test("a locked file hides its keys and sample, and needs its passphrase", async () => {
    const saved = await setup.saveProfileFile({ name: "Locked", systems: [AUTUMN] }, { passphrase: "pass" });
    assert.deepEqual(Object.keys(JSON.parse(saved)), ["pivotmark", "version", "name", "locked"]);
    assert.ok(!saved.includes(KEY));
    await refuses(createDetector({ profile: saved }), "passphrase-needed");
    await refuses(createDetector({ profile: saved, passphrase: "Pass" }), "wrong-passphrase");
    assert.deepEqual((await setup.openProfileFile(saved, { passphrase: "pass" })).systems, [AUTUMN]);
  });

  test("only a named file of proved systems is saved", async () => {
    const unproved = { ...SPRING, sample: AUTUMN.sample };
    await refuses(
      setup.saveProfileFile({ name: "x", systems: [AUTUMN, unproved] }),
      "not-proved",
      /system 2/,
    );
    await refuses(setup.saveProfileFile({ name: " ", systems: [AUTUMN] }), "invalid-profile", /name/);
    await refuses(setup.saveProfileFile({ name: "x", systems: [] }), "invalid-profile", /one system/);
  });

  test("one key cannot be listed twice, however it is spelt, and a blank passphrase locks nothing", async () => {
    const twin = {
      ...AUTUMN,
      profile: vllm({ ...AUTUMN.profile.config, enforce: true, alpha: 0.2 }),
      tokenizer: JSON.stringify(JSON.parse(Buffer.from(TINY)), null, 3),
    };
    await refuses(
      setup.saveProfileFile({ name: "x", systems: [AUTUMN, SPRING, twin] }),
      "invalid-profile",
      /1 and 3/,
    );
    const joined = await setup.recheckSystems([
      { ...AUTUMN, until: "2026-12-18" },
      SPRING,
      { ...twin, until: "2027-03-01" },
    ]);
    assert.deepEqual(
      joined.map(({ places, system }) => [places, system.until]),
      [
        [[0, 2], "2027-03-01"],
        [[1], undefined],
      ],
    );
    await refuses(
      setup.saveProfileFile({ name: "x", systems: [AUTUMN] }, { passphrase: " " }),
      "weak-passphrase",
    );
  });

  test("a system of an opened file is saved again, renamed, though its sample is now too weak to prove it", async () => {
    const words = AUTUMN.sample.split(" ");
    let weak;
    for (let length = 5; !weak; length++) {
      const sample = words.slice(0, length).join(" ");
      if ((await check({ profile: AUTUMN.profile, tokenizer: TINY }, sample)).pValue < 3e-4) weak = sample;
    }
    await refuses(setup.saveProfileFile({ name: "x", systems: [{ ...AUTUMN, sample: weak }] }), "not-proved");
    const [old] = (await setup.openProfileFile(edited(PLAIN, (file) => (file.systems[0].sample = weak))))
      .systems;
    const saved = await setup.saveProfileFile({
      name: "x",
      systems: [{ ...old, profile: { ...old.profile, name: "Old" } }],
    });
    assert.equal((await check({ profile: saved }, AUTUMN.sample)).system.name, "Old");
  });

  test("a check as of a day tries and pays for the systems then in use, and one with no day for all", async () => {
    const systems = [
      { ...AUTUMN, from: "2026-09-01", until: "2027-01-10" },
      { ...SPRING, from: "2027-01-04" },
    ];
    const profile = await setup.saveProfileFile({ name: "Dated", systems });
    assert.deepEqual((await setup.openProfileFile(profile)).systems, systems);
    const on = (asOf) => check({ profile, asOf }, AUTUMN.sample);
    const [all, alone, lastDay, later] = await Promise.all(
      [undefined, "2026-09-01", "2027-01-10", "2027-01-11"].map(on),
    );
    assert.deepEqual(
      [all, alone, lastDay, later].map(({ verdict, system }) => [verdict, system.of]),
      [
        ["found", 2],
        ["found", 1],
        ["found", 2],
        ["not-found", 1],
      ],
    );
    assert.ok(Math.abs(all.log10P - alone.log10P - Math.log10(2)) < 1e-9);
    await refuses(on("2026-08-31"), "no-system-in-use");
    for (const day of ["2027-02-30", "01/02/2027", ""])
      await refuses(on(day), "invalid-option", /2027-01-31/);
    const backwards = { ...AUTUMN, from: "2027-01-02", until: "2027-01-01" };
    await refuses(
      setup.saveProfileFile({ name: "x", systems: [backwards] }),
      "invalid-profile",
      /dates of system 1/,
    );
  });

  test("a damaged file is refused", async () => {
    const oversized = gzipSync(Buffer.alloc(LIMITS.tokenizerBytes + 1), { level: 1 }).toString("base64");
    const damaged = [
      PLAIN.slice(0, PLAIN.indexOf(KEY) + KEY.length),
      PLAIN.replace(KEY, `${KEY.slice(0, -1)}4`),
      edited(PLAIN, (file) => (file.systems[1].profile.config.context_window = 4)),
      edited(PLAIN, (file) => (file.systems[0].tokenizer = 1)),
      edited(PLAIN, (file) => (file.systems = [])),
      edited(PLAIN, (file) => (file.systems[0].until = "soon")),
      edited(PLAIN, (file) => (file.tokenizers[0] = file.tokenizers[0].slice(0, -40))),
      edited(PLAIN, (file) => (file.tokenizers[0] = oversized)),
      edited(PLAIN, (file) => delete file.version),
      edited(LOCKED, (file) => (file.locked.iterations = 1e9)),
      edited(LOCKED, (file) => delete file.locked.salt),
    ];
    for (const profile of damaged) {
      await refuses(createDetector({ profile, passphrase: PASSPHRASE }), "damaged-profile", /new copy/);
    }
  });

  test("a newer file asks for an update, and bare settings are not a file", async () => {
    const newer = edited(LOCKED, (file) => (file.version = 2));
    await refuses(createDetector({ profile: newer }), "newer-version", /version 2.*Update/);
    const bare = JSON.stringify(vllm());
    assert.deepEqual([newer, PLAIN.slice(0, 50), bare].map(setup.isProfileFile), [true, true, false]);
    await refuses(setup.openProfileFile(bare), "invalid-profile", /not a profile file/);
  });
});
