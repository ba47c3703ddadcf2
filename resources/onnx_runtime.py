"""Runs models in ONNX Runtime for Tilescope: one JSON request, and one JSON answer, on each line.

Tensors are kept in named sets, and come and go as the raw bytes of a file.
"""

import json
import os
import sys
import time
from collections import defaultdict
from typing import Any

# ONNX Runtime would otherwise report on the user's models to its makers.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

import numpy as np
import onnxruntime

sets: dict[str, dict[str, Any]] = defaultdict(dict)
timed: list[onnxruntime.InferenceSession] = []


def put(into: str, name: str, dtype: str, shape: list[int], file: str) -> None:
    sets[into][name] = np.fromfile(file, dtype).reshape(shape)


def as_numbers(value: Any) -> np.ndarray:
    """A sequence or a map becomes its elements end to end, and a text its bytes."""
    if not isinstance(value, np.ndarray | int | float):
        items = value.values() if isinstance(value, dict) else value or []
        return np.concatenate([np.zeros(0, np.float32), *(as_numbers(x).ravel() for x in items)])
    array = np.asarray(value)
    if array.dtype.kind in "biuf":
        return array.view(np.int64) if array.dtype == np.uint64 else array
    return np.frombuffer(repr(array.tolist()).encode(), np.uint8)


def get(source: str, name: str, file: str) -> dict[str, Any]:
    array = as_numbers(sets[source][name])
    array.tofile(file)
    return {"dtype": array.dtype.name, "shape": array.shape}


def load(model: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    # Its own rewrites would differ between two models, and change how they round.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 4
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def run(model: str, names: list[str]) -> list[str]:
    """Adds the model's outputs to each of the sets. Returns each one's error, or an empty text."""
    session = load(model)
    outputs = [output.name for output in session.get_outputs()]

    def run_on(tensors: dict[str, Any]) -> str:
        try:
            feed = {each.name: tensors[each.name] for each in session.get_inputs()}
            tensors.update(zip(outputs, session.run(outputs, feed), strict=True))
        except Exception as error:  # ONNX Runtime's errors share no other base class.
            return str(error) or type(error).__name__
        return ""

    return [run_on(sets[name]) for name in names]


def load_timed(models: list[str]) -> list[float]:
    """With the optimisations that a user gets. Returns the microseconds that each model took."""
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 4
    if len(models) > 1:
        # The threads of one model would otherwise spin while the next one runs.
        options.add_session_config_entry("session.force_spinning_stop", "1")
    timed.clear()
    taken = []
    for model in models:
        start = time.perf_counter_ns()
        timed.append(onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"]))
        taken.append((time.perf_counter_ns() - start) / 1000)
    return taken


def feed_of(model: int, name: str) -> dict[str, Any]:
    return {each.name: sets[name][each.name] for each in timed[model].get_inputs()}


def run_timed(model: int, name: str) -> int:
    """Adds the outputs to the set, under their numbers. Returns how many there are."""
    outputs = timed[model].run(None, feed_of(model, name))
    sets[name].update((f"output {i}", output) for i, output in enumerate(outputs))
    return len(outputs)


def sample(jobs: list[tuple[int, str]], rounds: int) -> list[list[float]]:
    """Each round starts with another job, so that none always follows the same one."""
    runs = [(timed[model].run, feed_of(model, name)) for model, name in jobs]
    samples: list[list[float]] = [[] for _ in jobs]
    for first in range(rounds):
        for step in range(len(jobs)):
            i = (first + step) % len(jobs)
            run_once, feed = runs[i]
            start = time.perf_counter_ns()
            run_once(None, feed)
            samples[i].append((time.perf_counter_ns() - start) / 1000)
    return samples


def main() -> None:
    requests: dict[str, Any] = {
        each.__name__: each for each in (put, get, run, load_timed, run_timed, sample)
    }
    print(json.dumps({"result": onnxruntime.__version__}), flush=True)
    for line in sys.stdin:
        request = json.loads(line)
        try:
            answer = {"result": requests[request.pop("do")](**request)}
        except Exception as error:
            answer = {"error": str(error) or type(error).__name__}
        print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
