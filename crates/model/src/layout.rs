//! Where a model's parts lie in its file, be that the hub's `model.safetensors` or a packed one.

use std::ops::Range;

use half::f16;
use safetensors::tensor::{Dtype, Metadata};
use serde::Deserialize;

use crate::config::Config;
use crate::error::{Error, Result, quote};
use crate::matrix::Matrix;
use crate::packed;

/// The tables of tokens come in parts of so many, which keeps every part to a few megabytes.
pub const TOKENS_PER_PART: usize = 2048;

/// Room for the largest tokenizer that the core reads, written as a JSON string.
const MAX_HEAD_BYTES: u64 = 128 << 20;

/// A safetensors file starts with the length of its index.
const LENGTH_BYTES: usize = size_of::<u64>();

/// No trained weight comes near this, and damaged bytes soon do.
const MAX_WEIGHT: f32 = 65_536.0;

/// A model's shape, and the byte range of each of its parts.
#[derive(Clone)]
pub struct Layout {
    pub(crate) config: Config,
    parts: Vec<Located>,
}

/// Some rows of a tensor. The gains of a norm are one row.
#[derive(Clone)]
struct Part {
    tensor: String,
    shape: Vec<usize>,
    rows: Range<usize>,
}

#[derive(Clone)]
struct Located {
    part: Part,
    bytes: Range<u64>,
    /// `None` in a packed file.
    floats: Option<Dtype>,
}

pub enum Weights {
    Gains(Vec<f32>),
    Matrix(Matrix),
}

impl Layout {
    /// How many of a file's first bytes [`Self::head_length`] needs.
    pub const START_BYTES: usize = packed::START_BYTES;

    /// How many of a file's first bytes say where its parts lie.
    pub fn head_length(start: &[u8], file_length: u64) -> Result<usize> {
        let length = match start.first_chunk() {
            Some(start) if start.starts_with(packed::MAGIC) => Some(packed::head_length(start)?),
            Some(start) if start[LENGTH_BYTES] == b'{' => {
                u64::from_le_bytes(start.as_chunks().0[0]).checked_add(LENGTH_BYTES as u64)
            }
            _ if start.starts_with(b"version https://git-lfs") => {
                return Err(Error::invalid("The model file is only Git LFS's pointer to the weights"));
            }
            _ => None,
        };
        match length.filter(|&length| length <= MAX_HEAD_BYTES) {
            Some(length) if length > file_length => Err(Error::cut_short(file_length, length)),
            Some(length) => Ok(length as usize),
            None => Err(Error::invalid("This file is neither a packed model nor a model.safetensors")),
        }
    }

    /// From `config.json`, and at least the head of `model.safetensors`.
    pub fn of_safetensors(config: &str, head: &[u8], file_length: u64) -> Result<Self> {
        let config = Config::from_json(config)?;
        let head_length = Self::head_length(head, file_length)?;
        let index = head.get(LENGTH_BYTES..head_length).and_then(|json| serde_json::from_slice(json).ok());
        let index: Metadata =
            index.ok_or_else(|| Error::invalid("The index of model.safetensors is damaged"))?;
        check_length(file_length, (index.data_len() as u64).saturating_add(head_length as u64))?;

        if index.info(&format!("model.layers.{}.input_layernorm.weight", config.layers)).is_some() {
            return Err(Error::invalid("model.safetensors does not go with config.json: it has more layers"));
        }

        let locate = |part: Part| {
            let mismatch = || {
                let (tensor, shape) = (&part.tensor, &part.shape);
                Error::invalid(format_args!(
                    "model.safetensors does not go with config.json: it has no {tensor} of {shape:?}"
                ))
            };
            let info =
                index.info(&part.tensor).filter(|info| info.shape == part.shape).ok_or_else(mismatch)?;
            if ![Dtype::BF16, Dtype::F16, Dtype::F32].contains(&info.dtype) {
                let kind = quote(&info.dtype.to_string());
                return Err(Error::unsupported(format_args!("This model has weights of type {kind}")));
            }
            let row_bytes = (part.width() * info.dtype.bitsize() / 8) as u64;
            let offset =
                |row: usize| head_length as u64 + info.data_offsets.0 as u64 + row as u64 * row_bytes;
            Ok(Located {
                bytes: offset(part.rows.start)..offset(part.rows.end),
                floats: Some(info.dtype),
                part,
            })
        };
        let parts = parts(&config).into_iter().map(locate).collect::<Result<_>>()?;
        Ok(Self { config, parts })
    }

    /// From at least the head of a packed file.
    pub fn of_packed(head: &[u8], file_length: u64) -> Result<Self> {
        #[derive(Deserialize)]
        struct Description {
            config: String,
        }
        let description = Self::description(head)?;
        let Description { config } = serde_json::from_str(description).map_err(|_| packed::damaged())?;
        let config = Config::from_json(&config)?;
        let mut end = Self::head_length(head, file_length)? as u64;
        let locate = |part: Part| {
            let start = end;
            end += (part.packed_length() + packed::CHECKSUM_BYTES) as u64;
            Located { part, bytes: start..end, floats: None }
        };
        let parts = parts(&config).into_iter().map(locate).collect();
        check_length(file_length, end)?;
        Ok(Self { config, parts })
    }

    /// What [`Self::pack_head`] was given.
    pub fn description(head: &[u8]) -> Result<&str> {
        let length = Self::head_length(head, head.len() as u64)?;
        if !head.starts_with(packed::MAGIC) {
            return Err(Error::invalid(
                "A model.safetensors needs its config.json and tokenizer.json beside it",
            ));
        }
        packed::description(&head[..length])
    }

    /// The start of a packed file. `description` is a JSON object whose `config` is the text of `config.json`.
    pub fn pack_head(description: &str) -> Vec<u8> {
        packed::head(description)
    }

    /// The bytes of the file that hold a part, or `None` past the last.
    pub fn part(&self, index: usize) -> Option<Range<u64>> {
        self.parts.get(index).map(|located| located.bytes.clone())
    }

    /// The number of parts.
    pub fn parts(&self) -> usize {
        self.parts.len()
    }

    /// The number of token ids.
    pub fn vocabulary(&self) -> usize {
        self.config.vocabulary
    }

    /// The most tokens that the model reads at once.
    pub fn context(&self) -> usize {
        self.config.context.min(crate::product::MAX_DEPTH)
    }

    /// The memory that the weights take once loaded, in bytes.
    pub fn weight_bytes(&self) -> usize {
        self.parts.iter().map(|located| located.part.packed_length()).sum()
    }

    /// Refuses a damaged part, without the cost of converting it.
    pub fn check_part(&self, index: usize, bytes: &[u8]) -> Result<()> {
        match self.located(index, bytes)?.floats {
            Some(kind) => floats(bytes, kind).map(drop),
            None => packed::unseal(bytes).map(drop),
        }
    }

    /// A part as a packed file holds it.
    pub fn pack_part(&self, index: usize, bytes: &[u8]) -> Result<Vec<u8>> {
        self.located(index, bytes)?.convert(bytes).map(packed::seal)
    }

    pub(crate) fn load_part(&self, index: usize, bytes: &[u8]) -> Result<Weights> {
        let located = self.located(index, bytes)?;
        let bytes = located.convert(bytes)?;
        Ok(match located.part.shape[..] {
            [_, inputs] => Weights::Matrix(Matrix::from_bytes(bytes, inputs)),
            _ => Weights::Gains(floats(&bytes, Dtype::F32)?),
        })
    }

    fn located(&self, index: usize, bytes: &[u8]) -> Result<&Located> {
        let fits = |located: &&Located| located.bytes.end - located.bytes.start == bytes.len() as u64;
        self.parts
            .get(index)
            .filter(fits)
            .ok_or_else(|| Error::invalid("The model file changed as it was read"))
    }
}

impl Part {
    fn width(&self) -> usize {
        self.shape[self.shape.len() - 1]
    }

    fn packed_length(&self) -> usize {
        match self.shape[..] {
            [_, inputs] => Matrix::byte_length(self.rows.len(), inputs),
            _ => self.width() * size_of::<f32>(),
        }
    }
}

impl Located {
    /// The part's bytes as they are kept in memory.
    fn convert(&self, bytes: &[u8]) -> Result<Vec<u8>> {
        let Some(kind) = self.floats else { return Ok(packed::unseal(bytes)?.to_vec()) };
        let weights = floats(bytes, kind)?;
        Ok(match self.part.shape[..] {
            [_, inputs] => Matrix::quantize(&weights, inputs),
            _ => weights.iter().flat_map(|gain| gain.to_le_bytes()).collect(),
        })
    }
}

/// Every part, in the order in which a packed file holds them and `model.rs` expects them.
fn parts(config: &Config) -> Vec<Part> {
    let &Config { vocabulary, hidden, intermediate, .. } = config;
    let (queries, keys) = (config.heads * config.head_size, config.key_value_heads * config.head_size);
    let part = |name: &str, shape: &[usize], rows| Part {
        tensor: format!("{name}.weight"),
        shape: shape.into(),
        rows,
    };
    let norm = |name: &str| part(name, &[hidden], 0..1);

    let mut parts = Vec::new();
    for layer in 0..config.layers {
        let name = |name: &str| format!("model.layers.{layer}.{name}");
        parts.extend([norm(&name("input_layernorm")), norm(&name("post_attention_layernorm"))]);
        let matrices = [
            ("self_attn.q_proj", queries, hidden),
            ("self_attn.k_proj", keys, hidden),
            ("self_attn.v_proj", keys, hidden),
            ("self_attn.o_proj", hidden, queries),
            ("mlp.gate_proj", intermediate, hidden),
            ("mlp.up_proj", intermediate, hidden),
            ("mlp.down_proj", hidden, intermediate),
        ];
        parts.extend(
            matrices.map(|(matrix, outputs, inputs)| part(&name(matrix), &[outputs, inputs], 0..outputs)),
        );
    }
    parts.push(norm("model.norm"));
    for table in ["model.embed_tokens"].into_iter().chain((!config.tied).then_some("lm_head")) {
        for first in (0..vocabulary).step_by(TOKENS_PER_PART) {
            parts.push(part(table, &[vocabulary, hidden], first..vocabulary.min(first + TOKENS_PER_PART)));
        }
    }
    parts
}

fn check_length(length: u64, expected: u64) -> Result<()> {
    if length < expected {
        return Err(Error::cut_short(length, expected));
    }
    if length > expected {
        return Err(Error::invalid(format_args!(
            "The model file has {length} bytes, and should have {expected}"
        )));
    }
    Ok(())
}

/// safetensors has no checksum, so this refuses what training cannot give.
fn floats(bytes: &[u8], kind: Dtype) -> Result<Vec<f32>> {
    let halves = bytes.as_chunks().0.iter().map(|&half| u16::from_le_bytes(half));
    let floats: Vec<f32> = match kind {
        // A bfloat16 is the upper half of a float.
        Dtype::BF16 => halves.map(|half| f32::from_bits(u32::from(half) << 16)).collect(),
        Dtype::F16 => halves.map(|half| f16::from_bits(half).to_f32()).collect(),
        _ => bytes.as_chunks().0.iter().map(|&float| f32::from_le_bytes(float)).collect(),
    };
    // Magnitudes are ordered as their bits are, with NaN above all.
    let peak = floats.iter().map(|float| float.abs().to_bits()).fold(0, u32::max);
    if peak == 0 || peak > MAX_WEIGHT.to_bits() {
        return Err(Error::invalid("The model file is damaged: some of its weights are blank or absurd"));
    }
    Ok(floats)
}
