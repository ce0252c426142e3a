// Tiny Llama models with seeded weights and real tokenizers. `node tests/model/tiny.js FOLDER` writes them out.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { isMain } from "../../scripts/shell.js";
import { tokenizerPath } from "../../scripts/tokenizers.js";

const CHATML =
  "{% for message in messages %}<|im_start|>{{ message.role }}\n{{ message.content.strip() }}<|im_end|>\n{% endfor %}" +
  "{% if add_generation_prompt %}<|im_start|>assistant\n{% endif %}";

/** Between them they have every setting that the forward pass reads, and every way to store a template. */
export const TINY = {
  grouped: {
    tokenizer: "smollm2",
    dtype: "BF16",
    config: {
      vocab_size: 49152,
      hidden_size: 32,
      intermediate_size: 64,
      num_attention_heads: 4,
      num_key_value_heads: 2,
      rope_theta: 1000,
      rms_norm_eps: 1e-5,
      tie_word_embeddings: true,
      max_position_embeddings: 400,
    },
    tokenizerConfig: { chat_template: CHATML },
  },
  untied: {
    tokenizer: "mistral",
    dtype: "F32",
    config: {
      vocab_size: 32003,
      hidden_size: 24,
      intermediate_size: 40,
      num_attention_heads: 3,
      head_dim: 16,
      rope_parameters: { rope_type: "default", rope_theta: 50 },
    },
    tokenizerConfig: { bos_token: { content: "<s>", __type: "AddedToken" } },
    template: "{{ bos_token }}[INST] {{ messages[0]['content'] }} [/INST]",
  },
  halves: {
    tokenizer: "smollm2",
    dtype: "F16",
    config: { vocab_size: 49152, hidden_size: 16, intermediate_size: 16, num_attention_heads: 1 },
    tokenizerConfig: { chat_template: [{ name: "default", template: CHATML }] },
  },
};

const LAYERS = 2;

function shapesOf({ vocab_size: ids, hidden_size: hidden, intermediate_size: inner, ...config }) {
  const headSize = config.head_dim ?? hidden / config.num_attention_heads;
  const queries = config.num_attention_heads * headSize;
  const keys = (config.num_key_value_heads ?? config.num_attention_heads) * headSize;
  const layer = {
    input_layernorm: [hidden],
    post_attention_layernorm: [hidden],
    "self_attn.q_proj": [queries, hidden],
    "self_attn.k_proj": [keys, hidden],
    "self_attn.v_proj": [keys, hidden],
    "self_attn.o_proj": [hidden, queries],
    "mlp.gate_proj": [inner, hidden],
    "mlp.up_proj": [inner, hidden],
    "mlp.down_proj": [hidden, inner],
  };
  const layers = Array.from({ length: LAYERS }, (_, index) =>
    Object.entries(layer).map(([name, shape]) => [`model.layers.${index}.${name}`, shape]),
  );
  const output = config.tie_word_embeddings ? [] : [["lm_head", [ids, hidden]]];
  return [["model.embed_tokens", [ids, hidden]], ...layers.flat(), ["model.norm", [hidden]], ...output];
}

/** These cut digits off, and take a float's bits. */
const ENCODERS = {
  F32: (bits) => bits,
  BF16: (bits) => Uint16Array.from(bits, (float) => float >>> 16),
  F16: (bits) =>
    Uint16Array.from(
      bits,
      (float) => ((float >>> 16) & 0x8000) | Math.max(0, ((float & 0x7fffffff) >>> 13) - (112 << 10)),
    ),
};

function safetensors(config, dtype) {
  let [state, offset] = [1, 0];
  const uniform = () => (2 * (state = (state * 48271) % 2147483647)) / 2147483647 - 1;
  const index = {};
  const tensors = shapesOf(config).map(([name, shape]) => {
    const [rows, inputs] = shape;
    // Weights of three values lose nothing in 8 bits, so tests can hold the forward pass to a tight bound.
    const draw = inputs
      ? () => (2 * Math.round(1.4 * uniform())) / Math.sqrt(inputs)
      : () => 1 + uniform() / 2;
    const floats = new Float32Array(rows * (inputs ?? 1)).map(draw);
    const bytes = Buffer.from(ENCODERS[dtype](new Uint32Array(floats.buffer)).buffer);
    index[`${name}.weight`] = { dtype, shape, data_offsets: [offset, (offset += bytes.length)] };
    return bytes;
  });
  const head = Buffer.from(JSON.stringify(index));
  return Buffer.concat([Buffer.from(BigUint64Array.of(BigInt(head.length)).buffer), head, ...tensors]);
}

/** The model's files, by name. */
export async function tinyModel(name = "grouped") {
  const { tokenizer, dtype, config, tokenizerConfig, template } = TINY[name];
  return {
    "config.json": JSON.stringify({ model_type: "llama", num_hidden_layers: LAYERS, ...config }),
    "tokenizer.json": readFileSync(await tokenizerPath(tokenizer)),
    "tokenizer_config.json": JSON.stringify({
      tokenizer_class: "PreTrainedTokenizerFast",
      ...tokenizerConfig,
    }),
    "model.safetensors": safetensors(config, dtype),
    ...(template && { "chat_template.jinja": template }),
  };
}

export function writeFolder(folder, files) {
  mkdirSync(folder, { recursive: true });
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
  return folder;
}

if (isMain(import.meta)) {
  for (const name of Object.keys(TINY)) writeFolder(join(process.argv[2], name), await tinyModel(name));
}
