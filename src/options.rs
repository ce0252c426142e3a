//! What a caller can ask of a check.

use crate::error::{Code, Result, check_probability};
use crate::limits;
use crate::rule::{DEFAULT_DELTA, Rule};
use crate::scheme::LeastFavourable;

/// The settings of one check. Fix them before looking at the text: trying several spoils the p-value.
#[derive(Clone, Debug, PartialEq)]
pub struct Options {
    /// How pivots become a p-value.
    pub rule: Rule,
    /// Δ for [`Rule::Opt`].
    pub delta: f64,
    /// The false-positive rate behind the verdict.
    pub alpha: f64,
    /// Scores repeats too, as some papers do. The p-value is then not valid.
    pub keep_repeats: bool,
    /// Texts whose passages are not scored where they occur.
    pub exclude: Vec<String>,
    /// For token ids: a model's ln probability of each, NaN where unknown.
    ///
    /// They must not depend on the key, or the p-value is void. Take them from the model's own output, before the
    /// watermark's sampler has touched it.
    pub logprobs: Option<Vec<f64>>,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            rule: Rule::Auto,
            delta: DEFAULT_DELTA,
            alpha: 1e-5,
            keep_repeats: false,
            exclude: Vec::new(),
            logprobs: None,
        }
    }
}

impl From<Rule> for Options {
    fn from(rule: Rule) -> Self {
        Self { rule, ..Self::default() }
    }
}

/// Servers round a certain token's logprob to either side of 0.
const ROUNDING: f64 = 1e-3;

impl Options {
    pub(crate) fn is_auto(&self) -> bool {
        self.rule == Rule::Auto
    }

    /// `id_count` is `None` for a text.
    pub(crate) fn check(&self, id_count: Option<usize>) -> Result<()> {
        check_probability("alpha", self.alpha)?;
        LeastFavourable::new(self.delta)?;
        if self.exclude.iter().map(String::len).sum::<usize>() > limits::TEXT_BYTES {
            return Err(Code::TooLarge.error("The texts in `exclude` are over the limit of 16 MB together."));
        }
        let Some(logprobs) = &self.logprobs else { return Ok(()) };
        let problem = match id_count {
            None => "belongs to detectTokens, where it lines up with the ids".into(),
            Some(count) if count != logprobs.len() => {
                format!(
                    "has {} entries for {count} ids. Give one for each, NaN where unknown",
                    logprobs.len()
                )
            }
            _ if logprobs.iter().any(|&logprob| logprob > ROUNDING) => {
                "has a positive entry. Give natural logarithms of probabilities".into()
            }
            _ => return Ok(()),
        };
        Err(Code::InvalidOption.error(format!("`logprobs` {problem}.")))
    }
}
