"""Prints a marked answer by SmolLM2-135M-Instruct. docs/embedding.md shows how to make the profile."""

import argparse
import json
from pathlib import Path

from pivotmark_processor import PivotmarkProcessor
from transformers import AutoModelForCausalLM, AutoTokenizer

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("profile", type=Path, help="a JSON profile in the format pivotmark")
parser.add_argument("prompt")
parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct", help="a hub name or a folder")
parser.add_argument("--tokens", type=int, default=200, help="the most tokens to write")
args = parser.parse_args()

profile = json.loads(args.profile.read_bytes())
if profile.get("format") != "pivotmark":
    parser.error('the profile must have the format "pivotmark"')
processor = PivotmarkProcessor(**profile["config"])

tokenizer = AutoTokenizer.from_pretrained(args.model)
model = AutoModelForCausalLM.from_pretrained(args.model, dtype="float32")
chat = [{"role": "user", "content": args.prompt}]
inputs = tokenizer.apply_chat_template(chat, add_generation_prompt=True, return_tensors="pt")
ids = model.generate(**inputs, max_new_tokens=args.tokens, do_sample=False, logits_processor=[processor])
print(tokenizer.decode(ids[0, inputs["input_ids"].shape[1] :], skip_special_tokens=True))
