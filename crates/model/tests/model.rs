//! What the JavaScript tests cannot reach: the crate's own guards, and windows of every length.

use pivotmark_model::{Layout, Model, TOP, windows};
use serde_json::json;

const VOCABULARY: usize = 21;

const CONFIG: &str = r#"{"model_type": "llama", "vocab_size": 21, "hidden_size": 8, "intermediate_size": 8,
    "num_hidden_layers": 1, "num_attention_heads": 1, "max_position_embeddings": 300, "tie_word_embeddings": true}"#;

fn safetensors() -> Vec<u8> {
    let in_layer = |name: &str| format!("model.layers.0.{name}");
    let norms = [in_layer("input_layernorm"), in_layer("post_attention_layernorm"), "model.norm".into()];
    let attention = ["q", "k", "v", "o"].map(|kind| in_layer(&format!("self_attn.{kind}_proj")));
    let feed_forward = ["gate", "up", "down"].map(|kind| in_layer(&format!("mlp.{kind}_proj")));
    let mut shapes = vec![("model.embed_tokens".to_owned(), vec![VOCABULARY, 8])];
    shapes.extend(norms.map(|name| (name, vec![8])));
    shapes.extend(attention.into_iter().chain(feed_forward).map(|name| (name, vec![8, 8])));

    let (mut index, mut data, mut random) = (json!({}), Vec::new(), fastrand::Rng::with_seed(1));
    for (name, shape) in shapes {
        let start = data.len();
        data.extend((0..shape.iter().product()).flat_map(|_| (random.f32() - 0.5).to_le_bytes()));
        index[name + ".weight"] =
            json!({"dtype": "F32", "shape": shape, "data_offsets": [start, data.len()]});
    }
    let index = index.to_string();
    [&(index.len() as u64).to_le_bytes(), index.as_bytes(), &data].concat()
}

fn load(file: &[u8]) -> pivotmark_model::Result<Model> {
    let mut model = Model::new(Layout::of_safetensors(CONFIG, file, file.len() as u64)?);
    while let Some(part) = model.next_part() {
        model.add_part(&file[part.start as usize..part.end as usize])?;
    }
    Ok(model)
}

#[test]
fn probabilities_add_up_to_one_at_any_length() {
    let model = load(&safetensors()).unwrap();
    for length in [1, 7, 8, 9, 128, 129, 299] {
        let before: Vec<u32> = (0..length).map(|index| (index % VOCABULARY) as u32).collect();
        let read = |id| model.read(&[&before[..], &[id]].concat(), length, |_| {}).unwrap();
        let mut logprobs: Vec<f32> = (0..VOCABULARY as u32).map(|id| read(id).logprobs[0]).collect();
        assert!((logprobs.iter().map(|logprob| logprob.exp()).sum::<f32>() - 1.0).abs() < 1e-4);
        logprobs.sort_by(|a, b| b.total_cmp(a));
        assert_eq!(read(0).top_logprobs, logprobs[..TOP]);
    }
}

#[test]
fn ids_that_do_not_fit_are_refused() {
    let file = safetensors();
    let model = load(&file).unwrap();
    for (ids, from) in [(&[][..], 0), (&[1, 2], 0), (&[1, 2], 3), (&[1, 21], 1), (&[1; 301], 1)] {
        assert_eq!(model.read(ids, from, |_| {}).unwrap_err().code(), "invalid-ids");
    }
    assert!(model.read(&[1], 1, |_| {}).unwrap().logprobs.is_empty());

    let mut unloaded = Model::new(Layout::of_safetensors(CONFIG, &file, file.len() as u64).unwrap());
    assert!(unloaded.add_part(&[1; 4]).is_err());
    assert!(unloaded.read(&[1, 2], 1, |_| {}).is_err());
}

#[test]
fn no_damage_causes_a_panic() {
    let (whole, mut random) = (safetensors(), fastrand::Rng::with_seed(2));
    assert!((0..whole.len()).all(|length| load(&whole[..length]).is_err()));
    for _ in 0..5000 {
        let mut file = whole.clone();
        file[random.usize(..whole.len())] =
            if random.bool() { random.u8(..) } else { random.u8(b'0'..=b'9') };
        if let Ok(model) = load(&file) {
            assert!(
                model.read(&[1, 2, 3], 1, |_| {}).unwrap().logprobs.iter().all(|&logprob| logprob <= 0.0)
            );
        }
    }
}

#[test]
fn windows_predict_each_token_once_with_others_before_it() {
    for size in [1, 16, 100, 1024] {
        for tokens in 0..4000 {
            let mut predicted = 0;
            for window in windows(tokens, size) {
                assert!(window.from == predicted && window.from < window.end);
                assert!(window.end - window.start <= size);
                assert_eq!(window.from - window.start, if predicted == 0 { 0 } else { size / 8 });
                predicted = window.end;
            }
            assert_eq!(predicted, tokens);
        }
    }
}
