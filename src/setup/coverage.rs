//! What an engine leaves unmarked, in an operator's words.

use serde_json::Value;

use super::Format;

/// The settings of a running server under which it marks nothing by default, or only a part.
pub fn gaps(format: &Format, config: &Value, on_sglang: bool) -> impl Iterator<Item = &'static str> {
    let only_on_request = (on_sglang || format.name == "sglang")
        && format.ignored.contains(&"enforce_all")
        && config["enforce_all"] != true
        && config["default_enabled"] != true;
    let gaps = [
        (
            only_on_request,
            "Only requests that ask for the mark get it. Add `\"enforce_all\": true` on the server.",
        ),
        (
            config["max_probability"].as_f64().is_some_and(|limit| limit < 1.0),
            "With `max_probability` below 1, the model's surer choices go unmarked, so checks find less.",
        ),
        (
            config["allow_target_only_watermarking"] == true,
            "With `allow_target_only_watermarking`, accepted draft tokens go unmarked. Use the dual-key `algorithm`.",
        ),
        (
            config["bias"].as_f64().is_some_and(|bias| bias <= 0.0),
            "With no positive `bias`, nothing is marked.",
        ),
    ];
    gaps.into_iter().filter_map(|(applies, words)| applies.then_some(words))
}

/// How to stop a request from opting out, if one can.
pub fn opt_out(format: &Format, config: &Value) -> Option<&'static str> {
    match format.name {
        "vllm" if config["enforce"] != true => {
            Some("A request can opt out of the mark. To forbid that, add `\"enforce\": true`.")
        }
        "tensorrt-llm" if config["allow_request_opt_out"] != false => {
            Some("A request can opt out of the mark. To forbid that, set `allow_request_opt_out` to false.")
        }
        _ if config["default_enabled"] == true && config["enforce_all"] != true => {
            Some("A request can opt out of the mark. To forbid that, add `\"enforce_all\": true`.")
        }
        _ => None,
    }
}

/// What holds for the format whatever else the server is told.
pub fn limit(format: &Format, config: &Value) -> Option<&'static str> {
    let on_unknown_gpu = super::is_on_cuda(config) && config["cuda_threads"].is_null();
    match format.name {
        "sglang" => Some(
            "SGLang stops marking after 4,096 distinct contexts of a request, and thinking tokens count. \
             A reasoning model's whole answer can be unmarked: limit its thinking, or use SGLang's SynthID.",
        ),
        _ if on_unknown_gpu => {
            Some("The mark can depend on the GPU's size. The proof looks for `cuda_threads`.")
        }
        _ => None,
    }
}
