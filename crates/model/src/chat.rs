//! What a model has read by the time it starts its reply.

use minijinja::syntax::SyntaxConfig;
use minijinja::{Environment, context};
use serde_json::Value;

use crate::error::{Error, Result};

/// Steps after which a template is taken to loop. Real ones take a few hundred.
const FUEL: u64 = 100_000;

/// For a model that was not trained to chat.
const PLAIN: &str = "{{ bos_token }}{{ messages[0].content }}{{ '\n\n' }}";

/// The chat that leads up to the reply to `prompt`. `template` is the text of `chat_template.jinja`, where the model
/// has one. Otherwise the template is in `tokenizer_config.json`.
///
/// ```
/// let config = r#"{"bos_token": "<s>", "chat_template": "{{ bos_token }}Q: {{ messages[0].content.strip() }} A:"}"#;
/// assert_eq!(pivotmark_model::lead_in(config, None, " Why? ")?, "<s>Q: Why? A:");
/// # Ok::<(), pivotmark_model::Error>(())
/// ```
pub fn lead_in(tokenizer_config: &str, template: Option<&str>, prompt: &str) -> Result<String> {
    let config: Value = serde_json::from_str(tokenizer_config)
        .map_err(|_| Error::invalid("tokenizer_config.json is not whole JSON"))?;
    let token = |name: &str| config[name].as_str().or(config[name]["content"].as_str()).unwrap_or_default();
    let variables = context! {
        messages => vec![context! { role => "user", content => prompt }],
        add_generation_prompt => true,
        enable_thinking => false,
        bos_token => token("bos_token"),
        eos_token => token("eos_token"),
    };
    render(template.or(default_template(&config["chat_template"])).unwrap_or(PLAIN), variables).map_err(
        |error| Error::unsupported(format_args!("This model has a faulty chat template ({})", error.kind())),
    )
}

/// The setting is one template, or a list of named ones.
fn default_template(setting: &Value) -> Option<&str> {
    let named = || setting.as_array()?.iter().find(|entry| entry["name"] == "default")?["template"].as_str();
    setting.as_str().or_else(named)
}

/// With the settings that transformers gives Jinja.
fn render(template: &str, variables: minijinja::Value) -> std::result::Result<String, minijinja::Error> {
    let mut jinja = Environment::new();
    jinja.set_syntax(SyntaxConfig::builder().trim_blocks(true).lstrip_blocks(true).build()?);
    jinja.set_unknown_method_callback(minijinja_contrib::pycompat::unknown_method_callback);
    jinja.set_fuel(Some(FUEL));
    jinja.render_str(template, variables)
}
