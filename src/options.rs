//! What a caller can ask of a check.

use crate::error::{Code, Result, check_probability};
use crate::limits;
use crate::rule::{DEFAULT_DELTA, Rule};
use crate::scheme::LeastFavourable;
use crate::second_look::Model;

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
    /// For token ids: the likeliest tokens in each one's place with their ln probabilities, with or without the token
    /// itself. They too must not depend on the key.
    pub top_logprobs: Option<Vec<Vec<(u32, f64)>>>,
    /// For a text: the language model that takes a second look.
    pub model: Option<Model>,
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
            top_logprobs: None,
            model: None,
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

    pub(crate) fn awaits_hints(&self) -> bool {
        self.model.is_some()
            || self.logprobs.iter().flatten().any(|logprob| !logprob.is_nan())
            || self.top_logprobs.iter().flatten().any(|top| !top.is_empty())
    }

    /// `id_count` is `None` for a text.
    pub(crate) fn check(&self, id_count: Option<usize>) -> Result<()> {
        check_probability("alpha", self.alpha)?;
        LeastFavourable::new(self.delta)?;
        if self.exclude.iter().map(String::len).sum::<usize>() > limits::TEXT_BYTES {
            return Err(Code::TooLarge.error("The texts in `exclude` are over the limit of 16 MB together."));
        }
        if let Some(all) = &self.logprobs {
            check_logprobs("logprobs", all.len(), all.iter().copied(), id_count)?;
        }
        if let Some(all) = &self.top_logprobs {
            check_logprobs("topLogprobs", all.len(), all.iter().flatten().map(|pair| pair.1), id_count)?;
        }
        let problem = match &self.model {
            None => return Ok(()),
            Some(_) if id_count.is_some() => {
                "reads a text. With token ids, give `logprobs` and `topLogprobs`"
            }
            Some(_) if !self.is_auto() => "serves only the rule \"auto\"",
            Some(Model { effort, .. }) if effort.is_nan() || *effort < 0.0 => {
                "needs an `effort` of 0 or more"
            }
            Some(Model { hints, .. }) => return hints.as_ref().map_or(Ok(()), |hints| hints.check()),
        };
        Err(Code::InvalidOption.error(format!("A `model` {problem}.")))
    }
}

fn check_logprobs(
    name: &str,
    entries: usize,
    mut values: impl Iterator<Item = f64>,
    id_count: Option<usize>,
) -> Result<()> {
    let problem = match id_count {
        None => "belongs to detectTokens, where it lines up with the ids".into(),
        Some(count) if count != entries => {
            format!("has {entries} entries for {count} ids. Give one for each, null where unknown")
        }
        _ if values.any(|logprob| logprob > ROUNDING) => {
            "has a positive entry. Give natural logarithms of probabilities".into()
        }
        _ => return Ok(()),
    };
    Err(Code::InvalidOption.error(format!("`{name}` {problem}.")))
}
