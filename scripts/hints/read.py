"""Adds a model's log-probabilities to each essay's `ids`, as `detectTokens` takes them.

    python scripts/hints/read.py essays.jsonl hinted.jsonl

Each record gains `hints`, with `logprobs` and `topLogprobs` for each of READERS.
"""

import json
import sys
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

STAND_IN = "Write an essay."
TOP = 8

# name: (model, whether it sees the essay's true prompt)
READERS = {
    "small": ("HuggingFaceTB/SmolLM2-135M-Instruct", False),
    "stand-in": ("HuggingFaceTB/SmolLM2-1.7B-Instruct", False),
    "true": ("HuggingFaceTB/SmolLM2-1.7B-Instruct", True),
}


@torch.inference_mode()
def read(model: Any, tokenizer: Any, prompt: str, ids: list[int]) -> dict[str, Any]:
    chat = tokenizer.apply_chat_template([{"role": "user", "content": prompt}], add_generation_prompt=True)
    logits = model(torch.tensor([chat["input_ids"] + ids[:-1]]), logits_to_keep=len(ids)).logits[0]
    logprobs = logits.double().log_softmax(-1).round(decimals=4)
    top = logprobs.topk(TOP)
    return {
        "logprobs": logprobs[range(len(ids)), ids].tolist(),
        "topLogprobs": [list(zip(*step)) for step in zip(top.indices.tolist(), top.values.tolist())],
    }


if __name__ == "__main__":
    with open(sys.argv[1], encoding="utf-8") as source:
        essays = [{**json.loads(line), "hints": {}} for line in source]
    for reader, (name, sees_prompt) in READERS.items():
        tokenizer = AutoTokenizer.from_pretrained(name)
        model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.bfloat16)
        for essay in essays:
            essay["hints"][reader] = read(model, tokenizer, essay["prompt"] if sees_prompt else STAND_IN, essay["ids"])
    with open(sys.argv[2], "w", encoding="utf-8") as hinted:
        hinted.writelines(json.dumps(essay) + "\n" for essay in essays)
