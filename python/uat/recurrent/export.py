"""A recurrent network as an ONNX model, and running that model in onnxruntime."""

from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
import onnx
import onnxruntime
from onnx.helper import make_graph, make_model, make_node, make_opsetid, make_tensor_value_info
from onnx.numpy_helper import from_array

from uat.recurrent.activations import Array

if TYPE_CHECKING:
    from uat.recurrent.network import RecurrentNetwork

_OPSET, _IR_VERSION = 14, 7
_HIDDEN_VALUES = 1 << 22  # the operator stores every hidden state, so large batches go in parts


def build_model(network: "RecurrentNetwork") -> onnx.ModelProto:
    """The graph from `first_states` and `inputs` to `outputs`, with any batch size and length."""
    n, k = network.E.shape[1], network.W.shape[1]
    weights = {
        "E": network.E.T,
        "W": network.W[None] if k else np.zeros((1, network.width, 1)),
        "U": network.U[None],
        "b": np.concatenate([network.b, np.zeros(network.width)])[None],
        "V": network.V.T,
    }
    indices = {"first_axis": [0], "direction_axis": [1]}
    nodes = [
        make_node("MatMul", ["first_states", "E"], ["encoded"]),
        make_node("Unsqueeze", ["encoded", "first_axis"], ["h0"]),
        make_node(
            "RNN",
            ["inputs" if k else "padded", "W", "U", "b", "", "h0"],
            ["directed"],
            hidden_size=network.width,
            activations=[network.activation.name.capitalize()],
        ),
        make_node("Squeeze", ["directed", "direction_axis"], ["hidden"]),
        make_node("MatMul", ["hidden", "V"], ["outputs"]),
    ]
    if not k:  # the operator needs an input, so it is given one that is always zero
        indices["pads"] = [0, 0, 0, 0, 0, 1]
        nodes.insert(0, make_node("Pad", ["inputs", "pads"], ["padded"]))
    real = onnx.TensorProto.FLOAT
    graph = make_graph(
        nodes,
        "recurrent_network",
        [
            make_tensor_value_info("first_states", real, ["batch", n]),
            make_tensor_value_info("inputs", real, ["steps", "batch", k]),
        ],
        [make_tensor_value_info("outputs", real, ["steps", "batch", len(network.V)])],
        [from_array(value.astype(np.float32), name) for name, value in weights.items()]
        + [from_array(np.array(value, np.int64), name) for name, value in indices.items()],
    )
    return make_model(
        graph, producer_name="uat", opset_imports=[make_opsetid("", _OPSET)], ir_version=_IR_VERSION
    )


def run_model(model: bytes, first_states: Array, inputs: Array, width: int) -> Array:
    """The outputs of a serialized model with `width` hidden units."""
    session = _session(model)
    size = max(1, _HIDDEN_VALUES // (len(inputs) * width))
    parts = []
    for start in range(0, len(first_states), size):
        feed = {
            "first_states": first_states[start : start + size].astype(np.float32),
            "inputs": inputs[:, start : start + size].astype(np.float32),
        }
        parts.append(session.run(None, feed)[0])
    return np.concatenate(parts, axis=1)


@lru_cache(maxsize=4)
def _session(model: bytes) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # the products at each step are too small to share out
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
