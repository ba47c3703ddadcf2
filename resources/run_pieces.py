#!/usr/bin/env python3
"""Runs the pieces that pieces.json lists, in order, and saves the model's outputs.

Usage: run_pieces.py OUTPUTS.npz INPUT=FILE.npy...

Every piece runs in ONNX Runtime here. To use an NPU, change `run_piece` to run the compiled .om of
each piece whose "runs_on" is "npu".
"""

import json
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnxruntime

FOLDER = Path(__file__).parent


def run_piece(piece: dict[str, Any], inputs: dict[str, np.ndarray]) -> list[np.ndarray]:
    session = onnxruntime.InferenceSession(str(FOLDER / piece["path"]))
    return session.run([output["name"] for output in piece["outputs"]], inputs)


def run_model(inputs: dict[str, np.ndarray]) -> dict[str, np.ndarray]:
    manifest = json.loads((FOLDER / "pieces.json").read_text(encoding="utf-8"))
    if missing := [name for name in manifest["inputs"] if name not in inputs]:
        sys.exit(f"These inputs are missing: {', '.join(missing)}")
    tensors = dict(inputs)
    for piece in manifest["pieces"]:
        outputs = run_piece(
            piece, {each["name"]: tensors[each["name"]] for each in piece["inputs"]}
        )
        tensors.update(zip((each["name"] for each in piece["outputs"]), outputs, strict=True))
    return {name: tensors[name] for name in manifest["outputs"]}


if __name__ == "__main__":
    if len(sys.argv) < 2 or not sys.argv[1].endswith(".npz"):
        sys.exit(__doc__)
    files = dict(argument.split("=", 1) for argument in sys.argv[2:])
    results: dict[str, Any] = run_model({name: np.load(file) for name, file in files.items()})
    np.savez(sys.argv[1], **results)
