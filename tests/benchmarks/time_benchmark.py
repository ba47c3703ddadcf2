"""`time` beside a plain loop over ONNX Runtime, its ties, and the memory of sending a model."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
import onnx
import onnxruntime
from onnx import numpy_helper

PROGRAMS = Path(sys.argv[1]).resolve()
# Rows and columns of the input of a perceptron with four layers.
SIZES = [(16, 256), (64, 512), (256, 1024)]
ROUNDS, SECONDS, MOST_DIFFERENCE = 7, 0.5, 0.05
COMPARISONS, LEAST_TIES = 20, 19
SENT_BYTES, MOST_MEGABYTES = 3 << 30, 200


def save_perceptron(path: Path, rows: int, columns: int) -> Path:
    layers = " ".join(f"p{i} = MatMul(x{i}, w{i}) x{i + 1} = Relu(p{i})" for i in range(4))
    shape = f"float[{rows},{columns}]"
    model = onnx.parser.parse_model(
        f'<ir_version: 8, opset_import: ["": 17]> main ({shape} x0) => ({shape} x4) {{ {layers} }}'
    )
    for i in range(4):
        weights = np.random.default_rng(i).normal(0, columns**-0.5, (columns, columns))
        model.graph.initializer.append(numpy_helper.from_array(np.float32(weights), f"w{i}"))
    onnx.save(model, path)
    return path


def time_command(folder: Path, *words: str | Path) -> list[str | Path]:
    return [PROGRAMS / "tilescope", "time", *words, "--db", folder / "runs.db", "--json"]


def time_with_tilescope(folder: Path, *models: Path) -> Any:
    command = time_command(folder, *models, "--seconds", str(SECONDS))
    return json.loads(subprocess.run(command, capture_output=True, check=True).stdout)


def time_with_loop(model: Path, rows: int, columns: int) -> float:
    session = onnxruntime.InferenceSession(model)
    inputs = {"x0": np.float32(np.random.default_rng(0).uniform(-1, 1, (rows, columns)))}
    times: list[float] = []
    end = time.perf_counter() + SECONDS
    while (start := time.perf_counter()) < end:
        session.run(None, inputs)
        times.append(1e6 * (time.perf_counter() - start))
    return median(times[5:])


def compare_with_loop(folder: Path, rows: int, columns: int) -> bool:
    model = save_perceptron(folder / "model.onnx", rows, columns)
    pairs = [
        (
            time_with_tilescope(folder, model)["runs"][0]["median_us"],
            time_with_loop(model, rows, columns),
        )
        for _ in range(ROUNDS)
    ]
    ratios = [ours / plain for ours, plain in pairs]
    ours, plain = map(median, zip(*pairs, strict=True))
    spread = f"{median(ratios):.2f} ({min(ratios):.2f} to {max(ratios):.2f})"
    print(f"| [{rows}, {columns}] | {ours:,.0f} | {plain:,.0f} | {spread} |", flush=True)
    return abs(median(ratios) - 1) <= MOST_DIFFERENCE


def count_ties(folder: Path) -> bool:
    model = save_perceptron(folder / "model.onnx", *SIZES[1])
    results = [time_with_tilescope(folder, model, model) for _ in range(COMPARISONS)]
    ties = sum(each["comparisons"][0]["speedup"]["result"] == "tie" for each in results)
    print(f"A model against itself: {ties} ties of {COMPARISONS}")
    return ties >= LEAST_TIES


def measure_sending(folder: Path) -> bool:
    """The worker runs the fake CANN, behind a stand-in for ssh."""
    model = folder / "large.om"
    inputs = [{"name": "x", "dims": [4]}]
    model.write_text(json.dumps({"inputs": inputs, "gear_flag": "", "gears": [], "offset": 0}))
    os.truncate(model, SENT_BYTES)
    ssh = folder / "ssh"
    ssh.write_text(
        f"#!/bin/sh\ncd /\nXDG_CACHE_HOME={folder}/server "
        f"ASCEND_HOME_PATH={PROGRAMS.parent}/fake_cann "
        f"exec /usr/bin/time -f %M -a -o {folder}/worker {PROGRAMS}/tilescope-worker\n"
    )
    ssh.chmod(0o755)
    # For the worker, which is in another folder, this path leads nowhere.
    command = time_command(folder, "/proc/self/cwd/large.om", "--device", "ssh://server/ascend:0")
    subprocess.run(
        ["/usr/bin/time", "-f", "%M", "-o", folder / "client", *command],
        env=os.environ | {"TILESCOPE_SSH": str(ssh)},
        cwd=folder,
        stdout=subprocess.DEVNULL,
        check=True,
    )
    arrived = sum(file.stat().st_size for file in (folder / "server").rglob("*"))
    peaks = [
        max(map(int, (folder / end).read_text().split())) / 1000 for end in ("client", "worker")
    ]
    print(
        f"Sending {arrived / 2**30:.1f} GiB: the client peaks at {peaks[0]:.0f} MB, "
        f"the worker at {peaks[1]:.0f} MB"
    )
    return arrived >= SENT_BYTES and max(peaks) < MOST_MEGABYTES


def main() -> int:
    print(f"Microseconds on the CPU, with ONNX Runtime {onnxruntime.__version__}")
    print("| Input | `time` | A plain loop | Ratio |\n|---|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as name:
        met = [compare_with_loop(Path(name), *size) for size in SIZES]
        met += [count_ties(Path(name)), measure_sending(Path(name))]
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
