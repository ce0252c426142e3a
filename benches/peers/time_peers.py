"""Times the generators' own detectors, text to result, each with its tokenizer.

It reads one JSON job per line, {"peer", "config", "texts"}, and answers with the milliseconds and the scored tokens
of each text. Arguments: the folder that holds the engines' packages, and a tokenizer.json.
"""

import importlib
import json
import sys
import time
import types
from unittest.mock import MagicMock

import ports
import torch
import transformers
from tokenizers import Tokenizer

ENGINES, TOKENIZER = sys.argv[1], Tokenizer.from_file(sys.argv[2])
VOCABULARY = TOKENIZER.get_vocab_size()


def bare_package(name):
    """Makes a package importable without running its __init__, which would start the whole engine."""
    parts = name.split(".")
    for depth in range(1, len(parts) + 1):
        package = types.ModuleType(".".join(parts[:depth]))
        package.__path__ = ["/".join([ENGINES, *parts[:depth]])]
        sys.modules.setdefault(package.__name__, package)


def vllm(config):
    bare_package("vllm.v1.watermarking")
    # Only generation uses these.
    for name in ("vllm.config", "vllm.config.watermarking", "vllm.v1.watermarking.watermarker"):
        sys.modules.setdefault(name, MagicMock(Watermarker=type("A", (), {}), SupportsSpeculativeDecoding=type("B", (), {})))
    detector = importlib.import_module("vllm.v1.watermarking.gumbel").GumbelWatermarkDetector(int(config["key"]))
    return lambda ids: detector.detect(ids).num_scored_tokens


def sglang(config):
    bare_package("sglang.srt.sampling.watermarking")
    detector = importlib.import_module("sglang.srt.sampling.watermarking.gumbel.detector").WatermarkDetector(config["key"])
    return lambda ids: detector.detect_tokens(ids).combined.num_contexts


def synthid(config):
    keys = [int(key) for key in config["keys"]]
    processor = transformers.SynthIDTextWatermarkingConfig(ngram_len=5, keys=keys).construct_processor(VOCABULARY, "cpu")

    def mean_g(ids):
        ids = torch.tensor([ids])
        fresh = processor.compute_context_repetition_mask(ids)
        (processor.compute_g_values(ids)[fresh.bool()].float().mean()).item()
        return int(fresh.sum())

    return mean_g


def greenlist(config):
    watermark = transformers.WatermarkingConfig(hashing_key=int(config["hashing_key"]))
    model = transformers.GPT2Config(vocab_size=VOCABULARY)
    detector = transformers.WatermarkDetector(model, "cpu", watermark, ignore_repeated_ngrams=True)
    return lambda ids: int(detector(torch.tensor([ids]), return_dict=True).num_tokens_scored[0])


def per_token(draw):
    """What the paper's code and MarkLLM spend: a generator seeded, and a whole vocabulary drawn, for every token."""

    def make(config):
        generator = torch.Generator()

        def detect(ids):
            for at in range(4, len(ids)):
                generator.manual_seed(int(config["seed"]) * ids[at - 4] % 1_000_003)
                draw(VOCABULARY, generator=generator)[ids[at]].item()
            return len(ids) - 4

        return detect

    return make


PEERS = {
    "vllm": vllm,
    "sglang": sglang,
    "synthid": synthid,
    "greenlist": greenlist,
    "tensorrt": ports.tensorrt,
    "textseal": ports.textseal,
    "cuda_greenlist": ports.cuda_greenlist,
    "rand": per_token(torch.rand),
    "randperm": per_token(torch.randperm),
}

for line in sys.stdin:
    job = json.loads(line)
    detect, results = PEERS[job["peer"]](job["config"]), []
    for text in job["texts"]:
        start = time.perf_counter()
        scored = detect(TOKENIZER.encode(text, add_special_tokens=False).ids)
        results.append({"ms": 1000 * (time.perf_counter() - start), "scored": scored})
    print(json.dumps(results), flush=True)
