"""Prints tests/vectors/pivotmark.jsonl from the Python implementation of the format."""

import json
import random

from pivotmark_processor import uniform


def pivot(key: bytes, scheme: str, width: int, ids: list[int], t: int) -> float:
    context = ids[t - width : t]
    if scheme == "gumbel":
        return uniform(key, "gumbel", context, ids[t])
    return abs(uniform(key, "draw", context, 0) - uniform(key, "order", context, ids[t]))


rng = random.Random(0)
for scheme in ("gumbel", "inverse"):
    for key, width in ((bytes(range(32)), 4), (rng.randbytes(32), 1), (rng.randbytes(32), 13)):
        ids = [1, 2, 3, 4, 5] + [rng.randrange(200_000) for _ in range(24)] + [0, 2**32 - 1]
        config = {"key": key.hex(), "scheme": scheme, "context_width": width}
        y = [None if t < width else pivot(key, scheme, width, ids, t) for t in range(len(ids))]
        print(json.dumps({"profile": {"format": "pivotmark", "config": config}, "ids": ids, "y": y}))
