"""Has small models paraphrase and translate 24 marked essays, for benches/power.rs.

    python benches/reword.py ESSAYS.jsonl > reworded.jsonl
"""

import json
import sys

import torch
from transformers import AutoModelForCausalLM, AutoModelForSeq2SeqLM, AutoTokenizer


def paraphrase(texts, name="HuggingFaceTB/SmolLM2-360M-Instruct"):
    tokenizer = AutoTokenizer.from_pretrained(name, padding_side="left")
    requests = [[{"role": "user", "content": f"{text}\n\nRewrite the text above in different words."}] for text in texts]
    inputs = tokenizer.apply_chat_template(requests, add_generation_prompt=True, padding=True, return_tensors="pt")
    model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
    output = model.generate(**inputs, max_new_tokens=256, do_sample=True, temperature=0.9)
    return tokenizer.batch_decode(output[:, inputs.input_ids.shape[1] :], skip_special_tokens=True)


def translate(texts, name="google-t5/t5-small"):
    tokenizer, model = AutoTokenizer.from_pretrained(name), AutoModelForSeq2SeqLM.from_pretrained(name)
    for text in texts:
        requests = [f"translate English to German: {sentence}." for sentence in text.split(". ")]
        output = model.generate(**tokenizer(requests, padding=True, return_tensors="pt"), max_new_tokens=100)
        yield " ".join(tokenizer.batch_decode(output, skip_special_tokens=True))


torch.manual_seed(0)
with open(sys.argv[1], encoding="utf-8") as lines:
    essays = [essay for essay in map(json.loads, lines) if essay["temperature"] == 0.7][:24]
texts = [essay["text"] for essay in essays]
for essay, paraphrased, translated in zip(essays, paraphrase(texts), translate(texts)):
    print(json.dumps({**essay, "reworded": {"paraphrased": paraphrased, "translated": translated}}))
