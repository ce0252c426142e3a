"""Writes known-answers.jsonl beside itself: transformers' log-probabilities, in 32-bit floats.

It needs torch, transformers and node.
"""

import json
import subprocess
import tempfile
from pathlib import Path

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

HERE = Path(__file__).parent
PROMPT = "Why do rivers bend?"
# Over 128 tokens, so that attention crosses from one block to the next.
TEXT = (
    "Rivers bend because water never flows evenly. A fallen tree or a patch of soft soil pushes the current "
    "toward one bank, where it runs faster and carries sand away. On the other side the water slows down and "
    "drops what it holds. Year after year the outer bank retreats and the inner bank grows, so that a slight "
    "curve becomes a wide loop.\n\n**Oxbow lakes** form when a flood cuts through the neck of such a loop. The "
    "Mississippi lost 242 miles in 176 years this way. Geographers say “méandre” in French and 曲流 in Chinese, "
    "and every farmer on a flood plain knows that the map in the drawer is already out of date. 🌊"
)


def answer(name: str, source: str) -> str:
    tokenizer = AutoTokenizer.from_pretrained(source)
    model = AutoModelForCausalLM.from_pretrained(source, dtype=torch.float32)
    messages = [{"role": "user", "content": PROMPT}]
    chat = tokenizer.apply_chat_template(messages, tokenize=False, add_generation_prompt=True)
    lead_in, ids = (tokenizer.encode(text, add_special_tokens=False) for text in (chat, TEXT))
    with torch.no_grad():
        logprobs = model(torch.tensor([lead_in + ids])).logits[0, len(lead_in) - 1 : -1].log_softmax(-1)
    top = logprobs.topk(8)
    record = {
        "model": name,
        "prompt": PROMPT,
        "text": TEXT,
        "logprobs": [round(row[token].item(), 3) for row, token in zip(logprobs, ids)],
        "likeliest": top.indices[:, 0].tolist(),
        "firstLogprobs": [round(value, 3) for value in top.values[:, 0].tolist()],
        "eighthLogprobs": [round(value, 3) for value in top.values[:, 7].tolist()],
    }
    return json.dumps(record, ensure_ascii=False, separators=(",", ":")) + "\n"


with tempfile.TemporaryDirectory() as scratch:
    subprocess.run(["node", HERE / "tiny.js", scratch], check=True)
    sources = {folder.name: str(folder) for folder in sorted(Path(scratch).iterdir())}
    sources |= {name: f"HuggingFaceTB/{name}" for name in ("SmolLM2-135M-Instruct", "SmolLM2-360M-Instruct")}
    lines = [answer(name, source) for name, source in sources.items()]
    (HERE / "known-answers.jsonl").write_text("".join(lines), encoding="utf-8")
