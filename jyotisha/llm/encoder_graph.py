"""Writes a BERT model's layers as an ONNX graph with 8-bit weights. It runs once for each model."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

_CONTRIBUTED = "com.microsoft"
# Weights and states each get a scale for every run of this many numbers, so that one outlier blurs no others.
_BLOCK = 128
_IN_BYTES = 4


def write_graph(config: Mapping[str, Any], weights: Mapping[str, np.ndarray], path: Path) -> None:
    """It takes "words", the embeddings of shape (texts, tokens, width), and gives them normalized, then each layer."""
    graph = _Graph(weights, config["layer_norm_eps"], config["num_attention_heads"])
    states = [graph.normalize("words", "embeddings.LayerNorm")]
    for layer in range(config["num_hidden_layers"]):
        states.append(graph.layer(states[-1], f"encoder.layer.{layer}"))
    words, *outputs = (helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in ("words", *states))
    versions = [helper.make_opsetid("", 20), helper.make_opsetid(_CONTRIBUTED, 1)]
    whole = helper.make_graph(graph.nodes, "encoder", [words], outputs, graph.constants)
    onnx.save(helper.make_model(whole, opset_imports=versions, ir_version=10), path)


class _Graph:
    def __init__(self, weights: Mapping[str, np.ndarray], epsilon: float, heads: int) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []
        self._weights, self._epsilon, self._heads = weights, epsilon, heads

    def layer(self, state: str, name: str) -> str:
        parts = [self._dense(state, f"{name}.attention.self.{part}") for part in ("query", "key", "value")]
        attention = self._node("MultiHeadAttention", *parts, num_heads=self._heads, domain=_CONTRIBUTED)
        attended = self._dense(attention, f"{name}.attention.output.dense")
        state = self.normalize(self._node("Add", state, attended), f"{name}.attention.output.LayerNorm")
        expanded = self._node("Gelu", self._dense(state, f"{name}.intermediate.dense"), approximate="tanh")
        narrowed = self._dense(expanded, f"{name}.output.dense")
        return self.normalize(self._node("Add", state, narrowed), f"{name}.output.LayerNorm")

    def normalize(self, state: str, name: str) -> str:
        scale, bias = self._weights[f"{name}.weight"], self._weights[f"{name}.bias"]
        return self._node("LayerNormalization", state, scale, bias, epsilon=self._epsilon)

    def _dense(self, state: str, name: str) -> str:
        weight = self._weights[f"{name}.weight"]
        outputs, inputs = weight.shape
        blocks = np.pad(weight, ((0, 0), (0, -inputs % _BLOCK))).reshape(outputs, -1, _BLOCK)
        scales = np.maximum(np.abs(blocks).max(2), 1e-12) / 127
        levels = (np.round(blocks / scales[:, :, None]) + 128).astype(np.uint8)
        shape = {"K": inputs, "N": outputs, "bits": 8, "block_size": _BLOCK, "accuracy_level": _IN_BYTES}
        bias = self._weights[f"{name}.bias"]
        return self._node("MatMulNBits", state, levels, scales, "", "", bias, **shape, domain=_CONTRIBUTED)

    def _node(self, operator: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        output = f"value{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def _constant(self, values: np.ndarray) -> str:
        self.constants.append(numpy_helper.from_array(values, f"constant{len(self.constants)}"))
        return self.constants[-1].name
