"""Runs `tilescope` on models, and checks what it writes with ONNX and ONNX Runtime."""

import gzip
import json
import os
import subprocess
from collections import Counter
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from onnx import helper, numpy_helper

ROOT = Path(__file__).parent.parent.parent
SHARED = ROOT.parent / "shared"
SPEECH = ROOT / "resources/examples/speech.onnx"
PROGRAM = os.environ.get("TILESCOPE", str(ROOT / "build/bin/tilescope"))

onnxruntime.set_default_logger_severity(4)


def tilescope(*words, status=0, env=None):
    done = subprocess.run(
        [PROGRAM, *map(str, words), "--json"], capture_output=True, text=True, env=env
    )
    assert done.returncode == status, done.stdout + done.stderr
    return json.loads(done.stdout)


def parse(text, opset=17, **arrays):
    """From ONNX's text form, with `arrays` as initializers. A node is named after its output."""
    model = onnx.parser.parse_model(f'<ir_version: 8, opset_import: ["": {opset}]> main {text}')
    for node in model.graph.node:
        node.name = f"{node.output[0]}_node"
    for name, values in arrays.items():
        array = np.asarray(values)
        single = array.astype(np.float32) if array.dtype == np.float64 else array
        model.graph.initializer.append(numpy_helper.from_array(single, name))
    return model


def normal(*shape, seed=0):
    return np.random.default_rng(seed).normal(size=shape).astype(np.float32)


def graphs_of(graph):
    yield graph
    for node in graph.node:
        for attribute in node.attribute:
            for inner in [attribute.g] if attribute.HasField("g") else attribute.graphs:
                yield from graphs_of(inner)


def count_types(model):
    nodes = (node for graph in graphs_of(model.graph) for node in graph.node)
    return Counter(node.op_type for node in nodes if node.op_type != "Constant")


def load_bare(path):
    content = Path(path).read_bytes()
    return onnx.load_from_string(gzip.decompress(content) if path.suffix == ".gz" else content)


def fill_absent_weights(model, folder):
    random = np.random.default_rng(0)
    for graph in graphs_of(model.graph):
        held = (each.t for node in graph.node for each in node.attribute if each.HasField("t"))
        for tensor in [*graph.initializer, *held]:
            if not onnx.external_data_helper.uses_external_data(tensor):
                continue
            if (folder / onnx.external_data_helper.ExternalDataInfo(tensor).location).exists():
                onnx.external_data_helper.load_external_data_for_tensor(tensor, str(folder))
                continue
            values = random.uniform(0.01, 0.1, tuple(tensor.dims))
            dtype = helper.tensor_dtype_to_np_dtype(tensor.data_type)
            tensor.CopyFrom(numpy_helper.from_array(values.astype(dtype), tensor.name))
    return model


def run_in_order(paths, inputs):
    tensors = dict(inputs)
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    for path in paths:
        session = onnxruntime.InferenceSession(str(path), options)
        outputs = session.run(
            None, {each.name: tensors[each.name] for each in session.get_inputs()}
        )
        tensors.update(zip((each.name for each in session.get_outputs()), outputs, strict=True))
    return tensors


class Fixed:
    """The result of `fix`. Every piece must pass ONNX's checker."""

    def __init__(self, folder, model, *flags, status=0, verifies=False):
        self.original = folder / "model.onnx"
        onnx.save(model, self.original)
        self.outputs = [output.name for output in model.graph.output]
        flags = flags if verifies else (*flags, "--no-verify")
        self.json = tilescope("fix", self.original, "-o", folder / "out", *flags, status=status)
        self.paths = [piece["path"] for piece in self.json["pieces"]]
        self.models = [onnx.load(path) for path in self.paths]
        for piece in self.models:
            onnx.checker.check_model(piece, full_check=True)
        self.places = [piece["runs_on"] for piece in self.json["pieces"]]
        self.types = sum(map(count_types, self.models), Counter())
        self.kinds = {rewrite["kind"] for rewrite in self.json["rewrites"]}

    def is_static(self):
        pieces = [each for each in self.json["pieces"] if each["runs_on"] == "npu"]
        return all(each["static_share"] == 1 for each in pieces) and not self.json["remaining"]

    def check_same(self, **inputs):
        expected = run_in_order([self.original], inputs)
        actual = run_in_order(self.paths, inputs)
        for name in self.outputs:
            np.testing.assert_allclose(actual[name], expected[name], 1e-5, 1e-6, strict=True)
