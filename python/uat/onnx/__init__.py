"""One-input ReLU networks as ONNX files."""

from uat.onnx.reader import read_onnx
from uat.onnx.writer import to_onnx

__all__ = ["read_onnx", "to_onnx"]
