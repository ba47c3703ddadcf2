"""Times `tilescope fix` beside onnxsim and onnxslim, counts their nodes, and fails on a miss.

Usage: fix_benchmark.py TILESCOPE ORACLE_FOLDER KOKORO.onnx

Each model gets random weights and its first binding. A time is from file to file, without any
check of the result: ours with the start of its process, and the peers' without Python's start
and their imports. Nodes are counted in subgraphs too, and Constant is left out.
"""

import gzip
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import onnx
import onnxsim
import onnxslim

sys.path.append(str(Path(__file__).parent.parent / "models"))
from support import count_types, fill_absent_weights, load_bare  # noqa: E402

ROUNDS = 3
MOST_NODES = 1.05
LEAST_SPEED_UP = 5
MOST_KOKORO_MB = 200


def prepare(packed: Path, path: Path) -> None:
    """The sizes are written into the file, so that every tool starts from the same one."""
    truth = packed.with_name(packed.name.replace(".onnx", ".truth.json"))
    dims = json.loads(gzip.decompress(truth.read_bytes()))["bindings"][0]["dims"]
    model = fill_absent_weights(load_bare(packed), packed.parent)
    for each in model.graph.input:
        for dim in each.type.tensor_type.shape.dim:
            if dim.dim_param:
                dim.dim_value = dims[dim.dim_param]
    onnx.save(model, path)


def fix(path: Path, folder: Path) -> None:
    subprocess.run(
        [sys.argv[1], "fix", path, "-o", folder, "--no-verify"], check=True, capture_output=True
    )


def simplify(path: Path, folder: Path) -> None:
    onnx.save(onnxsim.simplify(onnx.load(path), check_n=0)[0], folder / "result.onnx")


def slim(path: Path, folder: Path) -> None:
    onnx.save(onnxslim.slim(onnx.load(path)), folder / "result.onnx")


def measure(tool: Callable[[Path, Path], None], path: Path) -> tuple[int, float]:
    with tempfile.TemporaryDirectory() as name:
        start = time.perf_counter()
        tool(path, Path(name))
        seconds = time.perf_counter() - start
        return sum(
            count_types(onnx.load(each)).total() for each in Path(name).glob("*.onnx")
        ), seconds


def spread(values: list[float]) -> str:
    return f"{1000 * median(values):,.0f} ({1000 * min(values):,.0f} to {1000 * max(values):,.0f})"


def peak_megabytes(*command: str) -> float:
    """By GNU time, since a child of this process would count the memory that it inherits."""
    done = subprocess.run(["/usr/bin/time", "-f%M", *command], check=True, capture_output=True)
    return int(done.stderr.split()[-1]) * 1024 / 1e6


def main() -> int:
    tools = (fix, simplify, slim)
    print(f"onnxsim {onnxsim.__version__}, onnxslim {onnxslim.__version__}, {os.cpu_count()} cores")
    print("| Model | Nodes | Ours | onnxsim | onnxslim | Our ms | onnxsim's ms | onnxslim's ms |")
    nodes = [0] * len(tools)
    seconds = [[0.0] * ROUNDS for _ in tools]
    with tempfile.TemporaryDirectory() as name:
        for packed in sorted(Path(sys.argv[2]).glob("*.onnx.gz")):
            path = Path(name) / "model.onnx"
            prepare(packed, path)
            rounds = list(
                zip(*([measure(tool, path) for tool in tools] for _ in range(ROUNDS)), strict=True)
            )
            for i, results in enumerate(rounds):
                nodes[i] += results[0][0]
                seconds[i] = [
                    sum_ + result[1] for sum_, result in zip(seconds[i], results, strict=True)
                ]
            cells = [packed.name.split(".")[0], f"{count_types(onnx.load(path)).total():,}"]
            cells += [f"{results[0][0]:,}" for results in rounds]
            cells += [spread([result[1] for result in results]) for results in rounds]
            print(f"| {' | '.join(cells)} |", flush=True)
        totals = [f"{count:,}" for count in nodes] + [spread(each) for each in seconds]
        print(f"| All | | {' | '.join(totals)} |")
        ours = peak_megabytes(
            sys.argv[1], "fix", sys.argv[3], "--dim=sequence_length=40", "--no-verify", "-o", name
        )
        theirs = peak_megabytes(sys.executable, "-m", "onnxsim", sys.argv[3], f"{name}/simple.onnx")
    share, speed_up = nodes[0] / nodes[1], median(seconds[1]) / median(seconds[0])
    print(f"Nodes: {share:.3f} times onnxsim's. Speed: {speed_up:.1f} times onnxsim's.")
    print(f"Peak memory for Kokoro: {ours:.0f} MB, and onnxsim's {theirs:.0f} MB.")
    return int(share > MOST_NODES or speed_up < LEAST_SPEED_UP or ours > MOST_KOKORO_MB)


if __name__ == "__main__":
    sys.exit(main())
