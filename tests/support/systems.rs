//! A system for each format and each of its schemes, and keys for them.

use fastrand::Rng;
use pivotmark::setup::{FORMATS, Kind, Notation};
use pivotmark::{Detector, Profile, Rule};
use serde_json::{Value, json};

/// A profile less its key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct System {
    pub format: &'static str,
    config: &'static str,
    /// For the formats that run PyTorch's generator for each token, whose time grows with it.
    pub vocab_size: Option<u32>,
}

const fn system(format: &'static str, config: &'static str) -> System {
    System { format, config, vocab_size: None }
}

/// With the vocabulary of SmolLM2.
const fn slow(format: &'static str, config: &'static str) -> System {
    System { format, config, vocab_size: Some(49_152) }
}

pub const VLLM: System = system("vllm", "");
pub const VLLM_DUAL: System = system("vllm", r#""algorithm": "dual_key_gumbel""#);
pub const VLLM_WIDTH_2: System = system("vllm", r#""context_width": 2"#);
pub const SGLANG: System = system("sglang", "");
pub const SGLANG_DUAL_WIDTH_1: System = system("sglang", r#""key_b": "random", "context_window": 1"#);
pub const TENSORRT: System = system("tensorrt-llm", "");
pub const TENSORRT_DUAL: System = system("tensorrt-llm", r#""algorithm": "gumbel_dual_key""#);
pub const OWN_GUMBEL: System = system("pivotmark", "");
pub const OWN_INVERSE: System = system("pivotmark", r#""scheme": "inverse""#);
pub const SYNTHID: System = system("synthid", "");
pub const SYNTHID_WIDTH_1: System = system("synthid", r#""ngram_len": 2"#);
pub const SYNTHID_TABLE: System = system("transformers-synthid", r#""device": "cpu""#);
pub const SYNTHID_SMALL_TABLE: System =
    system("transformers-synthid", r#""device": "cuda", "sampling_table_size": 1009"#);
pub const TEXTSEAL: System = system("textseal", "");
pub const TEXTSEAL_WIDTH_4: System = system("textseal", r#""ngram": 4"#);
pub const TEXTSEAL_DUAL: System = system("textseal", r#""watermark_type": "textseal", "ngram": 3"#);
pub const GREEN_LIST: System = slow("transformers-greenlist", r#""device": "cpu""#);
pub const GREEN_SELFHASH: System =
    slow("transformers-greenlist", r#""device": "cpu", "seeding_scheme": "selfhash", "context_width": 4"#);
pub const GREEN_NO_CONTEXT: System =
    slow("transformers-greenlist", r#""device": "cpu", "seeding_scheme": "selfhash""#);
pub const GREEN_CUDA: System = slow("transformers-greenlist", r#""device": "cuda", "cuda_threads": 40960"#);
pub const GREEN_CUDA_SELFHASH: System = slow(
    "transformers-greenlist",
    r#""device": "cuda", "cuda_threads": 40960, "seeding_scheme": "selfhash", "context_width": 4"#,
);
pub const MARKLLM: System = slow("markllm-exp", "");
pub const LI_GUMBEL: System = slow("li2025", "");
pub const LI_INVERSE: System = slow("li2025", r#""method": "transform""#);

pub const SYSTEMS: [System; 24] = [
    VLLM,
    VLLM_DUAL,
    VLLM_WIDTH_2,
    SGLANG,
    SGLANG_DUAL_WIDTH_1,
    TENSORRT,
    TENSORRT_DUAL,
    OWN_GUMBEL,
    OWN_INVERSE,
    SYNTHID,
    SYNTHID_WIDTH_1,
    SYNTHID_TABLE,
    SYNTHID_SMALL_TABLE,
    TEXTSEAL,
    TEXTSEAL_WIDTH_4,
    TEXTSEAL_DUAL,
    GREEN_LIST,
    GREEN_SELFHASH,
    GREEN_NO_CONTEXT,
    GREEN_CUDA,
    GREEN_CUDA_SELFHASH,
    MARKLLM,
    LI_GUMBEL,
    LI_INVERSE,
];

const LAYERS: u64 = 30;

impl System {
    pub fn is_slow(self) -> bool {
        self.vocab_size.is_some()
    }

    /// With a vocabulary so small that a slow format affords as many checks as a fast one.
    pub fn shrunk(self) -> Self {
        Self { vocab_size: self.vocab_size.map(|_| 2048), ..self }
    }

    /// The ids, folded into its vocabulary.
    pub fn fit(self, ids: &[u32]) -> Vec<u32> {
        ids.iter().map(|id| id % self.vocab_size.unwrap_or(u32::MAX)).collect()
    }

    /// The rules that fit, less `upstream`, whose tail is the engine's.
    pub fn rules(self) -> Vec<Rule> {
        let rules = Detector::new(self.keyed(&mut Rng::with_seed(0)), None).rules();
        rules.into_iter().filter(|&rule| rule != Rule::Upstream).collect()
    }

    /// With any key at all: set-up would pass over the weak ones.
    pub fn keyed(self, rng: &mut Rng) -> Profile {
        self.with_key(|| rng.u64(..))
    }

    /// With keys that people type, or that are hard on a hash: `step` itself, or for layers its first multiples.
    pub fn patterned(self, step: u64) -> Profile {
        let mut multiple = 0u64;
        self.with_key(|| {
            multiple = multiple.wrapping_add(step);
            multiple
        })
    }

    fn with_key(self, mut next: impl FnMut() -> u64) -> Profile {
        let mut config: Value = serde_json::from_str(&format!("{{{}}}", self.config)).unwrap();
        let key = FORMATS.iter().find(|format| format.name == self.format).unwrap().settings[0];
        let Kind::Key { notation, .. } = key.kind else { panic!("the key is declared first") };
        config[key.name] = match notation {
            Notation::Unsigned => json!(next()),
            Notation::Signed => json!(next() % (1 << 33)),
            Notation::List => (0..LAYERS).map(|_| next() % (1 << 33)).collect(),
            Notation::Hex64 => json!(format!("{:x}", next())),
            Notation::Hex256 => json!(format!("{:064x}", next())),
        };
        if let Some(key_b) = config.get_mut("key_b") {
            *key_b = json!(format!("{:x}", next()));
        }
        if let Some(size) = self.vocab_size {
            config["vocab_size"] = size.into();
        }
        Profile::from_value(&json!({"format": self.format, "config": config})).unwrap()
    }
}

impl std::fmt::Display for System {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(format!("`{}` {}", self.format, self.config.replace(['"', ':'], "")).trim_end())
    }
}
