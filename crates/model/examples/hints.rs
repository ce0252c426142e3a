//! Reads many texts with a model at native speed, for fitting and measuring.
//!
//! `RUSTFLAGS="-C target-cpu=native" cargo run --release -p pivotmark-model --example hints -- FOLDER < IN > OUT`
//!
//! Each line in has a `text` or its `ids`, and perhaps the `prompt` that `--prompts` reads it after. Each line out
//! has the `ids`, `logprobs` and `topLogprobs` that `detectTokens` takes.

use std::error::Error;
use std::path::Path;
use std::{env, fs, io};

use pivotmark::Tokenizer;
use pivotmark_model::{Layout, Model, TOP, WINDOW_TOKENS, Window, lead_in, windows};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
struct Essay {
    #[serde(default)]
    text: String,
    ids: Option<Vec<u32>>,
    prompt: Option<String>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
struct Hints {
    ids: Vec<u32>,
    logprobs: Vec<f32>,
    top_logprobs: Vec<Vec<(u32, f32)>>,
}

fn load(folder: &Path) -> Result<Model, Box<dyn Error>> {
    let config = fs::read_to_string(folder.join("config.json"))?;
    let file = fs::read(folder.join("model.safetensors"))?;
    let mut model = Model::new(Layout::of_safetensors(&config, &file, file.len() as u64)?);
    while let Some(part) = model.next_part() {
        model.add_part(&file[part.start as usize..part.end as usize])?;
    }
    Ok(model)
}

fn main() -> Result<(), Box<dyn Error>> {
    let folder = env::args().nth(1).ok_or("Give the model's folder, and then perhaps --prompts.")?;
    let uses_prompts = env::args().any(|argument| argument == "--prompts");
    let folder = Path::new(&folder);
    let model = load(folder)?;
    let tokenizer = Tokenizer::from_bytes(&fs::read(folder.join("tokenizer.json"))?)?;
    let tokenizer_config = fs::read_to_string(folder.join("tokenizer_config.json"))?;
    let template = fs::read_to_string(folder.join("chat_template.jinja")).ok();

    for line in io::stdin().lines() {
        let Essay { text, ids, prompt } = serde_json::from_str(&line?)?;
        let prompt = prompt.as_deref().filter(|_| uses_prompts).unwrap_or("Write an essay.");
        let lead_in = tokenizer.encode(&lead_in(&tokenizer_config, template.as_deref(), prompt)?)?;
        let mut hints = Hints { ids: ids.map_or_else(|| tokenizer.encode(&text), Ok)?, ..Hints::default() };
        for Window { start, from, end } in windows(hints.ids.len(), WINDOW_TOKENS) {
            let ids = [&lead_in, &hints.ids[start..end]].concat();
            let reading = model.read(&ids, lead_in.len() + from - start, |_| {})?;
            let top: Vec<_> = reading.top_ids.into_iter().zip(reading.top_logprobs).collect();
            hints.logprobs.extend(reading.logprobs);
            hints.top_logprobs.extend(top.chunks(TOP).map(Vec::from));
        }
        println!("{}", serde_json::to_string(&hints)?);
    }
    Ok(())
}
