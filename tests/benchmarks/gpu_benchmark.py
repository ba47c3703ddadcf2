"""Runs our tuned CUDA kernels beside PyTorch and CuPy, and fails on a missed target.

All are timed alike: by events, after a flush of L2, with the stream held until the work is queued.
"""

import json
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean, median

import cupy
import numpy as np
import torch
from kernel_cases import CASES, Case

LEAST_MEAN, LEAST_RATIO, LEAST_BANDWIDTH_SHARE = 2, 0.95, 0.8
LARGE_BYTES = 200 << 20  # Well past a GPU's L2.
HOLDING_CYCLES = 20_000_000

GPU_CASES = [
    *CASES,
    Case("mean", "", (16384, 8192)),
    Case("mean", "", (4194304, 64), "float16"),
    Case("broadcast", "to [16384, 8192]", (16384, 1), to=(16384, 8192)),
    Case("split", "into 4 on axis 1", (16384, 8192), axis=1, sizes=(2048,) * 4),
    Case("split", "into 512 on axis 1", (32768, 3584), axis=1, sizes=(7,) * 512),
]

Call = Callable[[], object]


def median_us(call: Call) -> float:
    flushed = torch.empty(
        2 * torch.cuda.get_device_properties(0).L2_cache_size, dtype=torch.uint8, device="cuda"
    )
    times = []
    for _ in range(33):
        start, stop = torch.cuda.Event(enable_timing=True), torch.cuda.Event(enable_timing=True)
        flushed.zero_()
        torch.cuda._sleep(HOLDING_CYCLES)
        start.record()
        call()
        stop.record()
        torch.cuda.synchronize()
        times.append(start.elapsed_time(stop) * 1000)
    return median(times[3:])


def peer_calls(case: Case, arrays: list[np.ndarray]) -> tuple[Call, Call]:
    """PyTorch's and CuPy's. Both use the default stream, and ready outputs if they can."""
    x, *rest = (torch.from_numpy(array).cuda() for array in arrays)
    outs = [torch.empty(shape, dtype=x.dtype, device="cuda") for shape in case.output_shapes()]
    cx, c_outs = cupy.asarray(x), [cupy.asarray(out) for out in outs]
    if case.op == "mean":
        return lambda: torch.mean(x, case.axis, out=outs[0]), lambda: cupy.mean(
            cx, case.axis, out=c_outs[0]
        )
    if case.op == "broadcast":
        return lambda: outs[0].copy_(x), lambda: cupy.copyto(c_outs[0], cx)
    if case.op == "split":
        pieces = cupy.split(cx, np.cumsum(case.sizes)[:-1].tolist(), case.axis)
        parts = list(zip(c_outs, pieces, strict=True))
        return (
            lambda: torch.split_with_sizes_copy(x, case.sizes, case.axis, out=outs),
            lambda: [cupy.copyto(to, part) for to, part in parts],
        )
    weights, c_weights = (rest[0], cupy.asarray(rest[0])) if rest else (None, None)
    return lambda: torch.bincount(x, weights, case.bins), lambda: cupy.bincount(
        cx, c_weights, case.bins
    )


def ours_us(case: Case, inputs: dict[str, np.ndarray], programs: Path) -> float:
    words = [case.op, *(part for flag in case.flags() for part in flag.split("="))]
    with tempfile.TemporaryDirectory() as folder:
        for name, values in inputs.items():
            np.save(f"{folder}/{name}.npy", values)
            words += ["--input", f"{name}={folder}/{name}.npy"]
        printed = subprocess.check_output([programs / "plain-tuner", "cuda:0", shlex.join(words)])
    return float(json.loads(printed)["median_us"])


def main() -> int:
    source = torch.ones(1 << 30, dtype=torch.uint8, device="cuda")
    target = torch.empty_like(source)
    bytes_per_us = 2 * source.numel() / median_us(lambda: target.copy_(source))
    gpu = torch.cuda.get_device_name()
    print(f"Microseconds, measured on {gpu}; it copies {bytes_per_us / 1000:.0f} GB/s")
    print(
        "| Workload | Tilescope | PyTorch | CuPy | Ratio | Bandwidth |\n|---|--:|--:|--:|--:|--:|"
    )
    ratios, passes = [], True
    for case in GPU_CASES:
        inputs = case.inputs()
        ours = ours_us(case, inputs, Path(sys.argv[1]))
        peers = [median_us(call) for call in peer_calls(case, list(inputs.values()))]
        ratios.append(min(peers) / ours)
        share = case.bytes_moved() / ours / bytes_per_us
        is_large = case.op != "bincount" and case.large_side_bytes() >= LARGE_BYTES
        meets = ratios[-1] >= LEAST_RATIO and (share >= LEAST_BANDWIDTH_SHARE or not is_large)
        passes &= meets
        cells = [case.name(), *(f"{time:.1f}" for time in (ours, *peers)), f"{ratios[-1]:.2f}"]
        print(
            "|",
            " | ".join([*cells, f"{share:.0%}" if is_large else ""]),
            "|",
            "" if meets else "MISSED",
            flush=True,
        )
    print(f"Geometric mean: {geometric_mean(ratios):.2f}; the target is {LEAST_MEAN}")
    return 0 if passes and geometric_mean(ratios) >= LEAST_MEAN else 1


if __name__ == "__main__":
    sys.exit(main())
