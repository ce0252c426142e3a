// Writes the start of a GGUF model from a tokenizer.json, with the fields that llama.cpp's converter stores.
const [INT32, FLOAT32, BOOL, STRING, ARRAY] = [5, 6, 7, 8, 9];

const uint32 = (value) => Buffer.from(Uint32Array.of(value).buffer);
const uint64 = (value) => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const string = (text) => Buffer.concat([uint64(Buffer.byteLength(text)), Buffer.from(text)]);

function typed(value) {
  if (typeof value === "string") return [uint32(STRING), string(value)];
  if (typeof value === "boolean") return [uint32(BOOL), Buffer.of(Number(value))];
  const type = Array.isArray(value) ? STRING : value instanceof Int32Array ? INT32 : FLOAT32;
  const items = type === STRING ? Buffer.concat(value.map(string)) : Buffer.from(value.buffer);
  return [uint32(ARRAY), uint32(type), uint64(value.length), items];
}

/** `fields` has `model`, and `pre` or `add_space_prefix`. */
export function ggufOf(tokenizerJson, fields) {
  const { model, added_tokens } = JSON.parse(tokenizerJson);
  const tokens = [];
  for (const [token, id] of Object.entries(model.vocab)) tokens[id] = token;
  for (const { id, content } of added_tokens) tokens[id] = content;
  const token_type = Int32Array.from(tokens, (token) => (/^<0x..>$/.test(token) ? 6 : 1));
  for (const { id, special } of added_tokens)
    token_type[id] = tokens[id] === model.unk_token ? 2 : special ? 3 : 4;
  const merges = model.merges.map((merge) => (Array.isArray(merge) ? merge : merge.split(" ")));
  // SentencePiece scores a piece by how early it is made.
  const ranks = new Map(merges.map((merge, rank) => [merge.join(""), rank]));
  const own =
    fields.model === "llama"
      ? { scores: Float32Array.from(tokens, (token) => -(ranks.get(token) ?? 0)) }
      : { merges: merges.map((merge) => merge.join(" ")) };
  const entries = Object.entries({ ...fields, tokens, token_type, ...own });
  const metadata = entries.flatMap(([name, value]) => [string(`tokenizer.ggml.${name}`), ...typed(value)]);
  return Buffer.concat([Buffer.from("GGUF"), uint32(3), uint64(0), uint64(entries.length), ...metadata]);
}
