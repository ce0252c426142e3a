"""Writes a Llama model with tied embeddings as ONNX: python export_onnx.py MODEL_FOLDER OUT_FOLDER.

The graph uses ONNX Runtime's fused operators, and ends as Pivotmark's pass does, in each token's log-probability
and the 8 likeliest. f32.onnx has float weights. q8.onnx has 8-bit weights with a scale for each 32.
"""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper

POSITIONS = 2048
GROUP = 32
FUSED = "com.microsoft"

Floats = NDArray[np.float32]


def read_bfloat16(path: Path) -> dict[str, Floats]:
    file = path.read_bytes()
    start = 8 + int.from_bytes(file[:8], "little")
    index = json.loads(file[8:start])
    index.pop("__metadata__", None)
    tensors = {}
    for name, info in index.items():
        first, last = info["data_offsets"]
        halves = np.frombuffer(file[start + first : start + last], np.uint16)
        floats = (halves.astype(np.uint32) << 16).view(np.float32)
        tensors[name.removesuffix(".weight")] = floats.reshape(info["shape"])
    return tensors


class Graph:
    def __init__(self, tensors: dict[str, Floats], config: dict[str, Any], quantized: bool) -> None:
        self.tensors, self.config, self.quantized = tensors, config, quantized
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def constant(self, array: NDArray[Any]) -> str:
        self.constants.append(numpy_helper.from_array(array, f"constant{len(self.constants)}"))
        return self.constants[-1].name

    def node(self, operator: str, *inputs: str, outputs: list[str] | None = None, **settings: Any) -> str:
        outputs = outputs or [f"value{len(self.nodes)}"]
        self.nodes.append(helper.make_node(operator, inputs, outputs, **settings))
        return outputs[0]

    def norm(self, x: str, name: str) -> str:
        gains = self.constant(self.tensors[name])
        return self.node("SimplifiedLayerNormalization", x, gains, epsilon=self.config["rms_norm_eps"], axis=-1)

    def linear(self, x: str, name: str) -> str:
        weights = self.tensors[name]
        if not self.quantized:
            return self.node("MatMul", x, self.constant(weights.T))
        outputs, inputs = weights.shape
        groups = weights.reshape(outputs, -1, GROUP)
        scales = np.abs(groups).max(-1, keepdims=True) / 127
        packed = (np.rint(groups / scales) + 128).astype(np.uint8)
        stored = self.constant(packed), self.constant(scales.reshape(outputs, -1))
        return self.node("MatMulNBits", x, *stored, domain=FUSED, K=inputs, N=outputs, bits=8, block_size=GROUP)

    def layer(self, x: str, name: str, rotations: list[str]) -> str:
        normal = self.norm(x, f"{name}.input_layernorm")
        projections = [self.linear(normal, f"{name}.self_attn.{kind}_proj") for kind in "qkv"]
        mixed = self.node(
            "GroupQueryAttention",
            *[*projections, "", "", "last", "length", *rotations],
            outputs=[f"{name}.{output}" for output in ("mixed", "keys", "values")],
            domain=FUSED,
            num_heads=self.config["num_attention_heads"],
            kv_num_heads=self.config["num_key_value_heads"],
            do_rotary=1,
        )
        x = self.node("Add", x, self.linear(mixed, f"{name}.self_attn.o_proj"))
        normal = self.norm(x, f"{name}.post_attention_layernorm")
        gate = self.linear(normal, f"{name}.mlp.gate_proj")
        gate = self.node("Mul", gate, self.node("Sigmoid", gate))
        gated = self.node("Mul", gate, self.linear(normal, f"{name}.mlp.up_proj"))
        return self.node("Add", x, self.linear(gated, f"{name}.mlp.down_proj"))

    def build(self) -> onnx.ModelProto:
        half = self.config["hidden_size"] // self.config["num_attention_heads"] // 2
        angles = np.outer(np.arange(POSITIONS), self.config["rope_theta"] ** (-np.arange(half) / half))
        rotations = [self.constant(turn(angles).astype(np.float32)) for turn in (np.cos, np.sin)]
        x = self.node("Gather", self.constant(self.tensors["model.embed_tokens"]), "ids")
        for layer in range(self.config["num_hidden_layers"]):
            x = self.layer(x, f"model.layers.{layer}", rotations)
        x = self.norm(self.node("Gather", x, "places", axis=1), "model.norm")
        logprobs = self.node("LogSoftmax", self.linear(x, "model.embed_tokens"), axis=-1)
        self.node("GatherElements", logprobs, "targets", outputs=["logprobs"], axis=2)
        self.node("TopK", logprobs, self.constant(np.array([8], np.int64)), outputs=["topLogprobs", "topIds"])

        describe = helper.make_tensor_value_info
        inputs = [describe(name, TensorProto.INT32, None) for name in ("ids", "last", "length", "places", "targets")]
        outputs = [describe(name, TensorProto.FLOAT, None) for name in ("logprobs", "topLogprobs")]
        graph = helper.make_graph(self.nodes, "llama", inputs, outputs, self.constants)
        versions = [helper.make_opsetid("", 21), helper.make_opsetid(FUSED, 1)]
        return helper.make_model(graph, opset_imports=versions, ir_version=10)


def main(source: Path, target: Path) -> None:
    tensors = read_bfloat16(source / "model.safetensors")
    config = json.loads((source / "config.json").read_text())
    for name, quantized in (("f32", False), ("q8", True)):
        onnx.save(Graph(tensors, config, quantized).build(), target / f"{name}.onnx")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
