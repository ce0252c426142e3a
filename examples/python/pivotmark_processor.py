"""A transformers LogitsProcessor for the `pivotmark` format of docs/formats.md.

It shares no code with the Rust crate, so it also checks that specification.
"""

import hmac
import math
import secrets
import struct

import torch
from transformers import LogitsProcessor


def uniform(key: bytes, label: str, context: list[int], token: int) -> float:
    """The format's pseudorandom number for one token after one context."""
    words = struct.pack(f">{len(context) + 1}I", *context, token // 4)
    block = hmac.digest(key, f"pivotmark/1/{label}\0".encode() + words, "sha256")
    return ((struct.unpack(">4Q", block)[token % 4] >> 12) + 0.5) / 2**52


def pick_gumbel(key: bytes, context: list[int], candidates: dict[int, float]) -> int:
    return max(candidates, key=lambda w: math.log(uniform(key, "gumbel", context, w)) / candidates[w])


def pick_inverse(key: bytes, context: list[int], candidates: dict[int, float]) -> int:
    remaining = uniform(key, "draw", context, 0) * sum(candidates.values())
    for token in sorted(candidates, key=lambda w: uniform(key, "order", context, w)):
        remaining -= candidates[token]
        if remaining <= 0:
            break
    return token


class PivotmarkProcessor(LogitsProcessor):
    """Picks each token itself, so give it the temperature and call `generate(do_sample=False)`."""

    def __init__(self, key: str, scheme="gumbel", context_width=4, temperature=1.0, top_k=50):
        self.key = bytes.fromhex(key)
        if len(self.key) != 32:
            raise ValueError("the key must be 64 hexadecimal digits")
        self.pick_marked = {"gumbel": pick_gumbel, "inverse": pick_inverse}[scheme]
        self.width, self.temperature, self.top_k = context_width, temperature, top_k

    def pick(self, preceding: list[int], candidates: dict[int, float]) -> int:
        context = preceding[-self.width :]
        earlier = range(len(preceding) - self.width)
        if len(context) < self.width or any(preceding[i : i + self.width] == context for i in earlier):
            # Reusing a context's numbers would bias the text and make it loop.
            return self.sample_unmarked(candidates)
        return self.pick_marked(self.key, context, candidates)

    def sample_unmarked(self, candidates: dict[int, float]) -> int:
        return secrets.SystemRandom().choices(list(candidates), candidates.values())[0]

    def __call__(self, input_ids: torch.LongTensor, scores: torch.FloatTensor) -> torch.FloatTensor:
        top = scores.topk(self.top_k)
        probabilities = (top.values.double() / self.temperature).softmax(-1)
        forced = torch.full_like(scores, -math.inf)
        for row, preceding in enumerate(input_ids.tolist()):
            pairs = zip(top.indices[row].tolist(), probabilities[row].tolist())
            forced[row, self.pick(preceding, {w: p for w, p in pairs if p > 0})] = 0
        return forced
