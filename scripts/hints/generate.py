"""Writes chat essays with the sampler's whole distribution at every step, for fitting the rival score.

    python scripts/hints/generate.py corpus.jsonl

The essays carry no mark. Given a step's distribution and its pick, a mark's numbers can be drawn afterwards.
"""

import json
import pathlib
import random
import sys
from collections.abc import Iterator
from typing import Any

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer, Cache, DynamicLayer

sys.path.append(str(pathlib.Path(__file__).parents[1] / "prior"))
from prompts import REQUESTS, TOPICS

MODEL = "HuggingFaceTB/SmolLM2-1.7B-Instruct"
TOKENS = 256
TOP_K = 50
LONGEST_PROMPT = 64

# (temperature, top-p, essays): what chat servers commonly use.
PLAN = [(0.7, 0.9, 24), (0.6, 0.95, 8), (0.8, 1.0, 8), (0.4, 1.0, 4), (1.0, 1.0, 4)]


class GrowingLayer(DynamicLayer):
    """A cache that neither copies itself at each step nor makes attention read its empty part."""

    filled = 0

    def update(self, keys: torch.Tensor, values: torch.Tensor, *_: Any, **__: Any) -> tuple[torch.Tensor, torch.Tensor]:
        if not self.filled:
            self.lazy_initialization(keys, values)
            self.room = keys.new_empty(2, *keys.shape[:2], LONGEST_PROMPT + TOKENS, keys.shape[3])
        start, self.filled = self.filled, self.filled + keys.shape[2]
        self.room[0, :, :, start : self.filled], self.room[1, :, :, start : self.filled] = keys, values
        self.keys, self.values = self.room[:, :, :, : self.filled]
        return self.keys, self.values


def distribution(logits: torch.Tensor, temperature: float, top_p: float) -> list[tuple[int, float]]:
    top = logits.float().topk(TOP_K)
    probabilities = (top.values / temperature).softmax(-1)
    kept = probabilities[probabilities.cumsum(-1) - probabilities < top_p]
    return [(token, float(f"{p:.5g}")) for token, p in zip(top.indices.tolist(), (kept / kept.sum()).tolist())]


@torch.inference_mode()
def essays() -> Iterator[dict[str, Any]]:
    rng = random.Random(0)
    tokenizer = AutoTokenizer.from_pretrained(MODEL, padding_side="left")
    model = AutoModelForCausalLM.from_pretrained(MODEL, dtype=torch.bfloat16)
    samplers = [(temperature, top_p) for temperature, top_p, count in PLAN for _ in range(count)]
    prompts = [rng.choice(REQUESTS).format(topic) for topic in rng.sample(TOPICS, len(samplers))]
    chats = [[{"role": "user", "content": prompt}] for prompt in prompts]
    batch: Any = tokenizer.apply_chat_template(chats, add_generation_prompt=True, padding=True, return_tensors="pt")
    inputs, mask, cache = batch.input_ids, batch.attention_mask, Cache(layer_class_to_replicate=GrowingLayer)

    steps: list[list[tuple[int, list[tuple[int, float]]]]] = [[] for _ in samplers]
    for _ in range(TOKENS):
        positions = (mask.cumsum(-1) - 1).clamp(min=0)[:, -inputs.shape[1] :]
        output = model(inputs, attention_mask=mask, position_ids=positions, past_key_values=cache, logits_to_keep=1)
        for essay, logits, sampler in zip(steps, output.logits[:, -1], samplers):
            candidates = distribution(logits, *sampler)
            essay.append((rng.choices(candidates, [p for _, p in candidates])[0][0], candidates))
        inputs = torch.tensor([[essay[-1][0]] for essay in steps])
        mask = torch.cat([mask, torch.ones_like(inputs)], dim=1)

    for essay, prompt, (temperature, top_p) in zip(steps, prompts, samplers):
        ids = [token for token, _ in essay]
        ids = ids[: (ids + [tokenizer.eos_token_id]).index(tokenizer.eos_token_id)]
        settings = {"model": MODEL, "temperature": temperature, "topP": top_p, "prompt": prompt}
        yield {**settings, "text": tokenizer.decode(ids), "ids": ids, "sampler": [step[1] for step in essay[: len(ids)]]}


if __name__ == "__main__":
    with open(sys.argv[1], "w", encoding="utf-8") as corpus:
        corpus.writelines(json.dumps(essay) + "\n" for essay in essays())
