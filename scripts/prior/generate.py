"""Writes marked essays with each token's probability, as JSON Lines, for fitting and measuring the prior.

    python scripts/prior/generate.py corpus.jsonl

Run it again to go on after an interruption.
"""

import json
import pathlib
import random
import sys

import torch
from prompts import OPENINGS, REQUESTS, TOPICS, UNSEEN
from transformers import AutoModelForCausalLM, AutoTokenizer

sys.path.append(str(pathlib.Path(__file__).parents[2] / "examples" / "python"))
from pivotmark_processor import PivotmarkProcessor

SMOL, SMOL_360 = "HuggingFaceTB/SmolLM2-135M-Instruct", "HuggingFaceTB/SmolLM2-360M-Instruct"
GPT2, PYTHIA = "openai-community/gpt2", "EleutherAI/pythia-160m"
TOKENS = 256

# (set, model, temperature, scheme, essays). Only the set "fit" is fitted on.
PLAN = [
    ("fit", SMOL, 0.7, "gumbel", 96),
    ("fit", GPT2, 0.7, "gumbel", 48),
    ("fit", SMOL, 1.0, "gumbel", 48),
    ("fit", SMOL, 0.7, "inverse", 96),
    ("fit", SMOL, 0.4, "gumbel", 48),
    ("fit", SMOL, 0.8, "gumbel", 96),
    ("code", SMOL, 0.8, "gumbel", 32),
    ("languages", SMOL_360, 0.7, "gumbel", 32),
    ("verse", SMOL, 0.8, "gumbel", 24),
    ("tokenizer", PYTHIA, 0.7, "gumbel", 32),
    ("inverse", SMOL, 0.7, "inverse", 48),
    ("fit", GPT2, 0.6, "gumbel", 96),
    ("fit", SMOL_360, 0.7, "gumbel", 64),
    # Power is scarce where entropy is low, so most of the corpus is.
    *[("fit", SMOL, temperature, "gumbel", 96) for temperature in (0.5, 0.6, 0.55, 0.65) * 2],
    *[("fit", GPT2, temperature, "gumbel", 96) for temperature in (0.7, 0.65, 0.75, 0.7)],
]


class Recorder(PivotmarkProcessor):
    """Keeps each picked token's probability, as sampled and as the model gave it."""

    def __init__(self, rng, **settings):
        super().__init__(**settings)
        self.rng, self.sampled, self.raw = rng, [], []

    def sample_unmarked(self, candidates):
        return self.rng.choices(list(candidates), candidates.values())[0]

    def pick(self, preceding, candidates):
        token = super().pick(preceding, candidates)
        self.sampled[-1].append(candidates[token])
        return token

    def __call__(self, input_ids, scores):
        self.sampled.append([])
        forced = super().__call__(input_ids, scores)
        self.raw.append(scores.softmax(-1).gather(1, forced.argmax(-1, keepdim=True))[:, 0].tolist())
        return forced


def prompt(rng, tokenizer, kind):
    topic = rng.choice(TOPICS)
    if not tokenizer.chat_template:
        return rng.choice(OPENINGS).format(topic)
    request = {"role": "user", "content": rng.choice(UNSEEN.get(kind, REQUESTS)).format(topic)}
    return tokenizer.apply_chat_template([request], tokenize=False, add_generation_prompt=True)


def batch(seed, kind, name, temperature, scheme, count):
    rng = random.Random(seed)
    tokenizer = AutoTokenizer.from_pretrained(name, padding_side="left")
    tokenizer.pad_token = tokenizer.eos_token
    model = AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
    prompts = tokenizer([prompt(rng, tokenizer, kind) for _ in range(count)], padding=True, return_tensors="pt")
    config = {"key": rng.randbytes(32).hex(), "scheme": scheme}
    recorder = Recorder(rng, temperature=temperature, **config)
    output = model.generate(
        **prompts,
        logits_processor=[recorder],
        do_sample=False,
        max_new_tokens=TOKENS,
        min_new_tokens=TOKENS * 3 // 4,
        cache_implementation="static",
        disable_compile=True,
        pad_token_id=tokenizer.eos_token_id,
    )
    for row, ids in enumerate(output[:, prompts.input_ids.shape[1] :].tolist()):
        ids = ids[: (ids + [tokenizer.eos_token_id]).index(tokenizer.eos_token_id)]
        yield {
            "set": kind,
            "model": name,
            "temperature": temperature,
            "profile": {"format": "pivotmark", "config": config},
            "text": tokenizer.decode(ids),
            "ids": ids,
            "p": [float(f"{step[row]:.6g}") for step in recorder.sampled[: len(ids)]],
            "rawP": [float(f"{step[row]:.6g}") for step in recorder.raw[: len(ids)]],
        }


if __name__ == "__main__":
    with open(sys.argv[1], "a+", encoding="utf-8") as corpus:
        corpus.seek(0)
        done = len(corpus.readlines())
        for seed, job in enumerate(PLAN):
            done -= job[-1]
            if done < 0:
                corpus.writelines([json.dumps(essay) + "\n" for essay in batch(seed, *job)])
                corpus.flush()
            print(f"{seed + 1}/{len(PLAN)}", *job, file=sys.stderr)
