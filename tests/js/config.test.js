// Configs as operators keep them.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { completeDraft, interpretConfig, listFormats, newProfile } from "pivotmark/setup";
import { jsonLines } from "./cli-support.js";

const [KEY, OLD, HEX] = ["7305186429135792468", "5550123987654321987", "9f3a77c01be24d55"];
const JSON_TEXT = `{"key": ${KEY}, "context_width": 3}`;
const FLAG = `--watermark-config '${JSON_TEXT}'`;

const profilesOf = async (text) => (await interpretConfig(text)).map(({ profile }) => profile);

async function only(text) {
  const drafts = await interpretConfig(text);
  assert.equal(drafts.length, 1);
  return drafts[0];
}

function refuses(text, message) {
  return assert.rejects(interpretConfig(text), (error) => {
    assert.match(error.message, message);
    for (const key of [KEY, HEX]) assert.ok(!`${error.stack}${error.cause}`.includes(key.slice(1, 9)));
    return true;
  });
}

test("the collected pastes", async () => {
  const cases = jsonLines(readFileSync(new URL("../fixtures/configs.jsonl", import.meta.url), "utf8"));
  for (const { pasted, profile } of cases.filter(({ profile }) => profile)) {
    assert.deepEqual(await profilesOf(pasted), [profile], pasted);
  }
});

const SPELLINGS = {
  "a script with a variable": `#!/bin/sh\nset -e\nexport K=${KEY} # not ${OLD}\nif true; then\n  exec vllm serve "$M" --watermark-config "{\\"key\\": \${K}, \\"context_width\\": 3}" 2>&1 | tee log\nfi`,
  "a variable for the whole config": `WM='${JSON_TEXT}'\nvllm serve m --watermark-config "$WM"`,
  "a bash array": `ARGS=(\n  --port 1\n  # --watermark-config '{"key": ${OLD}}'\n  ${FLAG}\n)\nvllm serve m "\${ARGS[@]}"`,
  "a comment that has an apostrophe": `# don't use --watermark-config.key ${OLD}\nvllm serve m ${FLAG}`,
  "an old flag among continued lines": `vllm serve m \\\n  # --watermark-config '{"key": ${OLD}}' \\\n  ${FLAG}`,
  "a here-document": `cat > c.yaml <<EOF\nwatermark-config:\n  key: ${KEY}\n  context_width: 3\nEOF\nvllm serve m --config c.yaml`,
  "a process list": `root 12 /opt/bin/vllm serve m --watermark-config ${JSON_TEXT} --port 1`,
  "a systemd unit": `[Service]\n; ExecStart=vllm serve m --watermark-config.key ${OLD}\nExecStart=/opt/bin/vllm serve m \\\n  ${FLAG}\n`,
  "a systemd unit with variables": `[Service]\nEnvironment="A=b c" "K=${KEY}"\nExecStart=/bin/vllm serve m ${FLAG.replace(KEY, "${K}")}`,
  "a Dockerfile with a variable": `FROM x\nENV K=${KEY}\nCMD vllm serve m --watermark-config.key $K --watermark-config.context_width 3`,
  "a Dockerfile": `FROM vllm/vllm-openai:v0.36\nCMD ["--model", "m", \\\n "--watermark-config", ${JSON.stringify(JSON_TEXT)}]`,
  PowerShell: `vllm serve m \`\r\n --watermark-config '{\\"key\\": ${KEY}, \\"context_width\\": 3}'`,
  "a chat's code block": `\`\`\`sh\n$ vllm serve m –watermark-config\u00a0'${JSON_TEXT}'\n\`\`\``,
  "Compose with a folded command": `services:\n  llm:\n    image: vllm/vllm-openai\n    command: >\n      --model m\n      ${FLAG}\n`,
  "Compose with an anchor": `x-base: &base\n  command: ["--watermark-config=${JSON_TEXT.replaceAll('"', '\\"')}"]\nservices:\n  a:\n    <<: *base\n  b:\n    <<: *base\n`,
  "Kubernetes with env": `kind: Service\n---\nkind: Pod\nspec:\n  containers:\n  - command: [vllm, serve]\n    args:\n    # - --watermark-config.key=${OLD}\n    - --watermark-config.key=$(K)\n    - --watermark-config.context_width\n    - 3\n    env:\n    - {name: K, value: "${KEY}"}\n`,
  "Kubernetes with sh -c": `command: [/bin/sh, -c]\nargs:\n  - |\n    # ${FLAG.replace(KEY, OLD)}\n    vllm serve m \\\n      ${FLAG}\n`,
  "YAML indented with tabs": `watermark-config:\n\tkey: ${KEY}\n\tcontext_width: 3\n`,
  "a terminal's colours": `\x1b[1;32mvllm\x1b[0m serve m \x1b[36m${FLAG}\x1b[0m`,
  "an environment file": `PORT=1\nEXTRA_ARGS=${FLAG}`,
  "JSON with comments": `{ // live\n "key": ${KEY}, "enforce": true,\n // "key": ${OLD},\n "context_width": 3}`,
  "a ConfigMap": `kind: ConfigMap\ndata:\n  config.yaml: |\n    watermark-config:\n      key: ${KEY}\n      context_width: 3\n`,
  "Python with variables": `from vllm import LLM\n# key = ${OLD}\nkey = 7_305_186_429_135_792_468\nmark = dict(key=key, **{'context_width': 3}, alpha=None)\nllm = LLM("m", watermark_config=mark)\n`,
  "Python with a class": `import vllm\nmark = vllm.config.WatermarkConfig(\n  key=${KEY},  # new\n  context_width=3,\n)\nvllm.LLM("m", watermark_config=mark)`,
  "Python that starts a server": `import json, subprocess\nsubprocess.run(["vllm", "serve", "m", "--watermark-config", json.dumps(${JSON_TEXT})])`,
  "a Python dict": `{'key': ${KEY}, 'context_width': 3, 'enforce': True, 'key_file': None,}`,
};
for (const [name, text] of Object.entries(SPELLINGS)) {
  test(`${name} gives the live key`, async () => {
    assert.deepEqual(await profilesOf(text), [{ format: "vllm", config: { key: KEY, context_width: 3 } }]);
  });
}

test("settings that do not name their engine give each that they fit", async () => {
  const formatsOf = async (text) => (await profilesOf(text)).map(({ format }) => format);
  for (const text of [
    JSON_TEXT,
    `key: ${KEY}`,
    `watermark_config:\n  key: ${KEY}`,
    `The config is ${JSON_TEXT}, thanks`,
  ]) {
    assert.deepEqual(await formatsOf(text), ["vllm", "tensorrt-llm"]);
  }
  assert.deepEqual(await formatsOf(`{"key": ${KEY}, "algorithm": "gumbel_dual_key"}`), ["tensorrt-llm"]);
});

test("every format's own launch text reads back as that format and key", async () => {
  for (const { name: format, settings } of await listFormats()) {
    const { profile, launch } = await newProfile({ format });
    const read = await only(launch);
    const key = settings[0].name;
    assert.deepEqual(
      [read.profile.format, read.profile.config[key], read.warning],
      [format, profile.config[key], null],
    );
  }
});

test("a profile's name keeps its punctuation", async () => {
  const profile = { format: "vllm", config: { key: KEY }, name: "Year 9 – “Ada’s” tutor" };
  assert.deepEqual(await profilesOf(JSON.stringify(profile)), [profile]);
});

test("TGI's public key is filled in, and said to be public", async () => {
  const { profile, needs, warning } = await only(
    "text-generation-launcher --model-id m --watermark-gamma 0.25",
  );
  assert.deepEqual(profile.config, { hashing_key: "15485863", greenlist_ratio: 0.25, device: "cuda" });
  assert.deepEqual(needs, ["vocab_size"]);
  assert.match(warning, /"watermark": true.*well-known/);
});

test("a key that is kept elsewhere is asked for, and the other settings stay", async () => {
  const places = [
    [`vllm serve m --watermark-config "{\\"key\\": $WM_KEY, \\"context_width\\": 3}"`, /variable "WM_KEY"/],
    [
      `WM_KEY=$(cat /run/k)\nvllm serve m --watermark-config.key $WM_KEY --watermark-config.context-width 3`,
      /"WM_KEY"/,
    ],
    ["watermark-config: {key: ${WM_KEY}, context_width: 3}", /"WM_KEY"/],
    ["watermark-config:\n  key: {{ .Values.key }}\n  context_width: 3", /not in these settings/],
    [
      'from vllm import LLM\nLLM(watermark_config={"key": int(os.environ["WM_KEY"]), "context_width": 3})',
      /"WM_KEY"/,
    ],
    [`vllm serve m --watermark-config '{"key_file": "/run/k", "context_width": 3}'`, /`key_file` names/],
  ];
  for (const [text, place] of places) {
    const draft = await only(text);
    assert.deepEqual([draft.needs, draft.warning], [["key"], null]);
    assert.match(draft.notes.join(), place);
    const { profile, needs, notes } = await completeDraft(draft, { key: KEY });
    assert.deepEqual([profile.config.key, profile.config.context_width, needs], [KEY, 3, []]);
    assert.doesNotMatch(notes.join(), place);
  }
});

test("a config that marks nothing, or a part, is accepted with a warning", async () => {
  const sglang = (more, flag = "--enable-watermark") =>
    `python -m sglang.launch_server ${flag} --watermark-config '{"key": "${HEX}"${more}}'`;
  const warnings = [
    [sglang(""), /^Only requests that ask/],
    [sglang(', "enforce_all": true', ""), /^Without `--enable-watermark`/],
    [sglang(', "enforce_all": true, "max_probability": 0.9'), /^With `max_probability`/],
    [`vllm serve m ${FLAG} --watermark-config.allow_target_only_watermarking True`, /draft tokens/],
  ];
  for (const [text, warning] of warnings) {
    const draft = await only(text);
    assert.match(draft.warning, warning);
    assert.equal((await completeDraft(draft, {})).warning, draft.warning);
  }
  const enforced = await only(sglang(', "enforce_all": true'));
  assert.equal(enforced.warning, null);
  assert.match(enforced.notes.join(), /4,096.*thinking/);
  assert.match((await only(`vllm serve m ${FLAG}`)).notes.join(), /opt out/);
});

test("what cannot be read is named, and the key is not", async () => {
  const aliases = Array.from(
    { length: 12 },
    (_, at) => `a${at + 1}: &a${at + 1} [${Array(9).fill(`*a${at}`)}]`,
  );
  const refusals = [
    [`vllm serve m --speculative-config '{"method":"mtp"}'`, /switches no watermark on/],
    [`# vllm serve m ${FLAG}\nvllm serve m`, /switches no watermark on/],
    [`vllm serve a ${FLAG}\nvllm serve b ${FLAG.replace(KEY, OLD)}`, /2 different/],
    [`watermark-config:\n  key: ${OLD}\n  key: ${KEY}`, /line 3 is set twice/],
    ['vllm serve m --watermark-config "$MARK"', /variable MARK/],
    [`vllm serve m --watermark-config $${HEX}`, /a variable or/],
    [`vllm serve m ${FLAG} --watermark-config.alpha $ALPHA`, /variable ALPHA/],
    [`{"key": ${KEY}.0}`, /`key` has a decimal point/],
    ["trtllm-serve m --config extra.yaml", /that file's text/],
    ["SynthIDTextWatermarkingConfig(5, [1, 2])", /no name/],
    [`vllm serve m --watermark-config '{"key": ${KEY}`, /not valid JSON/],
    ["[".repeat(20_000), /watermark/],
    [`a0: &a0 [x]\n${aliases.join("\n")}`, /watermark/],
    [" ".repeat(2 ** 20 + 1), /1 MB/],
  ];
  for (const [text, message] of refusals) await refuses(text, message);
});
