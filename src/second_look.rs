//! When a language model is worth asking, and what a report says of it.

use serde::{Deserialize, Serialize};

use crate::prior::hints::align::Hints;

/// The model's reading, in tokens, that an unmarked text gets on average unless the caller says otherwise.
/// At 280 tokens a second on each of two cores, a class of 150 then waits at most 16 seconds on average.
pub const DEFAULT_EFFORT: f64 = 60.0;

/// A language model that stands ready for a second look. Naming one sets its share of α aside, whether or not it is asked.
#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    /// Its name, for the report.
    pub name: String,
    /// A text of n tokens gets a second look if its first p-value, with no share set aside, is at most `effort` / n.
    /// An unmarked text then costs the model `effort` tokens on average. With infinity, every text gets one.
    pub effort: f64,
    /// Its reading of the text, once a first look has asked for that.
    pub hints: Option<Hints>,
}

/// What became of the second look.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SecondLook {
    /// The model's name.
    pub model: String,
    /// Whether it was made.
    pub status: SecondLookStatus,
    /// While it is [wanted](SecondLookStatus::Wanted), the text for the model to read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reading: Option<String>,
    /// Whether the model read only the start of the text.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
}

/// Whether a second look was made, or why not.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SecondLookStatus {
    /// The p-value includes it.
    Made,
    /// The first look found the mark.
    NotNeeded,
    /// The first look was so far from finding one that a second was not worth its time.
    Skipped,
    /// It could change the verdict. Have the model read the text, and check again with its hints.
    Wanted,
    /// It was wanted, and the model failed. Only the caller can know that.
    Failed,
}

impl Model {
    /// Leaving a look out can only raise a p-value, so this may depend on the key.
    pub(crate) fn second_look(&self, found: bool, first_p: f64, tokens: usize, reading: &str) -> SecondLook {
        let status = match () {
            () if self.hints.is_some() => SecondLookStatus::Made,
            () if tokens == 0 => SecondLookStatus::Skipped,
            () if found && self.effort.is_finite() => SecondLookStatus::NotNeeded,
            () if first_p <= self.effort / tokens as f64 => SecondLookStatus::Wanted,
            () => SecondLookStatus::Skipped,
        };
        let stops_short =
            |hints: &Hints| (hints.ends.last().map_or(0, |&end| end as usize)) < hints.text.trim_end().len();
        SecondLook {
            model: self.name.clone(),
            status,
            reading: (status == SecondLookStatus::Wanted).then(|| reading.into()),
            partial: self.hints.as_ref().is_some_and(stops_short),
        }
    }
}
