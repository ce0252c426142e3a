"""Plain ports of the detectors that cannot run here, since they need a GPU or are in no release.

Each takes a profile's config, and gives a function from token ids to the number of tokens that it scored.
"""

import itertools
import math
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

Words = NDArray[np.uint64]
Detect = Callable[[list[int]], int]

LOW, HALF = np.uint64(0xFFFFFFFF), np.uint64(32)


def philox(a: Words, c: Words, seed: Words) -> tuple[Words, Words]:
    """The first two output words for the counter (a, 0, c, 0)."""
    b, d, low, high = np.zeros_like(a), np.zeros_like(a), seed & LOW, seed >> HALF
    for _ in range(10):
        first, second = a * np.uint64(0xD2511F53), c * np.uint64(0xCD9E8D57)
        a, b, c, d = (second >> HALF) ^ b ^ low, second & LOW, (first >> HALF) ^ d ^ high, first & LOW
        low, high = (low + np.uint64(0x9E3779B9)) & LOW, (high + np.uint64(0xBB67AE85)) & LOW
    return a, b


def mix(x: Words) -> Words:
    x = (x ^ (x >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    x = (x ^ (x >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return x ^ (x >> np.uint64(31))


def first_occurrences(rows: NDArray[Any]) -> list[int]:
    firsts: dict[bytes, int] = {}
    for at, row in enumerate(rows):
        firsts.setdefault(row.tobytes(), at)
    return list(firsts.values())


def gamma_tail(shape: float, value: float) -> float:
    return torch.special.gammaincc(torch.tensor(float(shape)), torch.tensor(float(value))).item()


def tensorrt(config: dict[str, Any]) -> Detect:
    keys = [np.array([int(config["key"])], dtype=np.uint64)]
    if config.get("algorithm") == "gumbel_dual_key":
        keys.append(mix(keys[0] ^ np.uint64(0xD1B54A32D192ED03)))

    def detect(ids: list[int]) -> int:
        windows = np.lib.stride_tricks.sliding_window_view(np.array(ids, dtype=np.uint64), 5)
        windows = windows[first_occurrences(windows[:, :4])]
        scores = []
        for seed in keys:
            for column in windows.T[:4]:
                seed = mix((seed ^ column) + np.uint64(0x9E3779B97F4A7C15))
            word, _ = philox(windows[:, 4], np.zeros_like(seed), seed)
            scores.append(-np.log1p(-(2.0 * (word >> np.uint64(9)) + 1) / 2**24))
        # For two keys, the engine integrates the tail over a grid.
        for value in np.linspace(np.max(scores, axis=0).sum(), 0, 1 if len(keys) == 1 else 1999):
            gamma_tail(len(windows), value)
        return len(windows)

    return detect


def textseal(config: dict[str, Any]) -> Detect:
    """TextSeal hashes each distinct pair of tokens by itself, in PyTorch."""
    key = int(config["secret_key"])

    def score(previous: int, token: int, key: int) -> float:
        x = (torch.tensor([previous]) * 10000019 + 100000007 * token + 500001713 * key) * (15485863 * 40499)
        return -(1 - ((x ^ (x >> 13)) % 8191) / 8191).log().item()

    def detect(ids: list[int]) -> int:
        pairs = set(itertools.pairwise(ids))
        gamma_tail(2 * len(pairs), sum(score(*pair, key) + score(*pair, key + 12345) for pair in pairs))
        return len(pairs)

    return detect


def cuda_greenlist(config: dict[str, Any]) -> Detect:
    """transformers shuffles the whole vocabulary for each distinct pair of tokens."""
    key, size = int(config["hashing_key"]), config["vocab_size"]
    bits = math.ceil(math.log2(size - (6 * size**2 + 1) / (12 * math.log(0.9))))
    tokens = np.arange(size, dtype=np.uint64)

    def is_green(previous: int, token: int) -> bool:
        high, low = philox(np.zeros_like(tokens), tokens, np.array([key * previous], dtype=np.uint64))
        return token in np.argsort(((high << HALF) | low) % np.uint64(2**bits))[: size // 4]

    return lambda ids: len([is_green(*pair) for pair in set(itertools.pairwise(ids))])
