"""Train small networks for exp(-x^2) on [-2, 2] and export them with each framework's own tools.

The tests read the files in this folder, and need none of these packages. To write them again, run
this script in a separate environment with the packages that `outputs.json` lists. That file also
holds what each framework itself computes at a few points.
"""

import json
import os
from importlib.metadata import version
from pathlib import Path

import numpy as np
import onnx

PACKAGES = ["torch", "onnxscript", "scikit-learn", "skl2onnx", "keras", "tensorflow-cpu", "tf2onnx"]
X = np.linspace(-2, 2, 200)[:, None]
Y = np.exp(-(X**2))
POINTS = np.linspace(-2, 2, 9)[:, None]
outputs = {}


def pytorch():
    import torch
    from torch import nn

    class Scalar(nn.Module):
        """Takes and returns a vector of points, and scales its input."""

        def __init__(self):
            super().__init__()
            self.hidden, self.output = nn.Linear(1, 12), nn.Linear(12, 1, bias=False)

        def forward(self, x):
            x = (x.view(x.size(0), 1) - 0.1) / 1.3
            return self.output(self.hidden(x).clamp(min=0)).squeeze(-1)

    def trained(model, shape=(-1, 1)):
        x, y = (torch.tensor(array, dtype=torch.float32).reshape(shape) for array in (X, Y))
        optimizer = torch.optim.Adam(model.parameters(), 0.02)
        for _ in range(400):
            optimizer.zero_grad()
            nn.functional.mse_loss(model(x), y).backward()
            optimizer.step()
        return model.eval()

    def layers(width, activation=nn.ReLU):
        return nn.Sequential(nn.Linear(1, width), activation(), nn.Linear(width, 1))

    def export(name, model, shape, dynamo, **options):
        dtype = next(model.parameters()).dtype
        torch.onnx.export(model, (torch.zeros(shape, dtype=dtype),), name, dynamo=dynamo, **options)
        points = torch.tensor(POINTS, dtype=dtype).reshape(-1, *shape[1:])
        outputs[name] = model(points).flatten().tolist()

    torch.manual_seed(0)
    plain, scalar = trained(layers(16)), trained(Scalar(), (-1,))
    inline = {"external_data": False}
    batched = {"input_names": ["x"], "dynamic_axes": {"x": {0: "batch"}}}
    export("torch_script.onnx", plain, (1, 1), False)
    export("torch_script_rank3.onnx", plain, (5, 1, 1), False)
    export("torch_script_vector.onnx", scalar, (4,), False, **batched)
    export("torch_dynamo.onnx", plain, (50, 1), True, **inline)
    shapes = ({0: torch.export.Dim("batch")},)
    export("torch_dynamo_vector.onnx", scalar, (4,), True, dynamic_shapes=shapes, **inline)
    export("torch_dynamo_side.onnx", trained(layers(300)), (1, 1), True)
    export("torch_dynamo_float64.onnx", plain.double(), (1, 1), True, **inline)
    refused = {
        "refused_tanh.onnx": layers(4, nn.Tanh),
        "refused_deep.onnx": nn.Sequential(layers(4), nn.ReLU(), nn.Linear(1, 1)),
    }
    for name, model in refused.items():
        torch.onnx.export(model, (torch.zeros(1, 1),), name, dynamo=False)


def scikit_learn():
    from skl2onnx import to_onnx
    from sklearn.neural_network import MLPRegressor
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import StandardScaler

    def regressor():
        return MLPRegressor(hidden_layer_sizes=(16,), solver="lbfgs", random_state=0)

    for name, model, dtype in [
        ("sklearn.onnx", regressor(), np.float32),
        ("sklearn_float64.onnx", regressor(), np.float64),
        ("sklearn_scaler.onnx", make_pipeline(StandardScaler(), regressor()), np.float32),
    ]:
        model.fit(X[20:], Y[20:].ravel())
        onnx.save(to_onnx(model, X[:1].astype(dtype)), name)
        outputs[name] = model.predict(POINTS).tolist()


def keras():
    import keras

    keras.utils.set_random_seed(0)
    hidden = keras.layers.Dense(16, activation="relu")
    model = keras.Sequential([keras.Input((1,)), hidden, keras.layers.Dense(1)])
    model.compile(keras.optimizers.Adam(0.02), "mse")
    model.fit(X, Y, batch_size=20, epochs=30, verbose=0)
    model.export("keras.onnx", format="onnx")
    outputs["keras.onnx"] = model.predict(POINTS, verbose=0).ravel().tolist()


def drop_stack_traces():
    """PyTorch records the paths of the source files that made each node."""
    for path in Path().glob("torch_dynamo*.onnx"):
        model = onnx.load(path, load_external_data=False)
        for node in model.graph.node:
            del node.metadata_props[:]
        path.write_bytes(model.SerializeToString())


if __name__ == "__main__":
    os.chdir(Path(__file__).parent)
    pytorch()
    scikit_learn()
    keras()
    drop_stack_traces()
    record = {"packages": {name: version(name) for name in PACKAGES}, "x": POINTS.ravel().tolist()}
    Path("outputs.json").write_text(json.dumps(record | {"y": outputs}, indent=1) + "\n")
