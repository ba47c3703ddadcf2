"""Runs the tuned MatMul beside NumPy, PyTorch and ONNX Runtime, and fails on a missed target.

docs/figures.md gives the method.
"""

import argparse
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean, median

from kernel_benchmark import Peer, json_of, spread
from matmul_cases import PRODUCTS, Product

LEAST_MEAN, LEAST_RATIO = 1.0, 0.8
SCRIPT = "matmul_peer.py"


def start_peers() -> list[list[Peer]]:
    """Each library with each BLAS kernel, since OpenBLAS may take a virtual CPU for an old one."""
    flags = Path("/proc/cpuinfo").read_text().split()
    kernels = [
        name for name, flag in [("SkylakeX", "avx512f"), ("Haswell", "avx2")] if flag in flags
    ]
    forced = [Peer("numpy", SCRIPT, {"OPENBLAS_CORETYPE": name}) for name in kernels[:1]]
    return [
        [Peer("numpy", SCRIPT), *forced],
        [Peer("torch", SCRIPT)],
        [Peer("onnxruntime", SCRIPT)],
    ]


def measure(
    product: Product, peers: list[list[Peer]], arguments: argparse.Namespace, database: Path
) -> list[list[float]]:
    """For each round: our time, and each library's best."""
    tilescope = arguments.programs / "tilescope"
    common = ["matmul", *product.flags(), "--soc=host", "--warm", "--json", f"--db={database}"]
    tuning = json_of(tilescope, "tune", *common, f"--trials={arguments.trials}")["tunings"][0]
    knobs = [f"--knob={k}={v}" for k, v in tuning["comparisons"][0]["recommended"].items()]
    print(product.use, *knobs, file=sys.stderr)
    return [
        [
            json_of(tilescope, "run", *common, *knobs)["trials"][0]["median_us"],
            *(min(peer.ask(PRODUCTS.index(product)) for peer in library) for library in peers),
        ]
        for _ in range(arguments.rounds)
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder of tilescope and peak-probe")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--trials", type=int, default=30, help="of the search for each product")
    parser.add_argument("--only", type=int, nargs="+", help="these rows, counted from 0")
    arguments = parser.parse_args()

    peers = start_peers()
    model = json_of(arguments.programs / "tilescope", "devices", "--json")["devices"][0]["model"]
    peak = json_of(arguments.programs / "peak-probe")["gflops"]
    print(f"Microseconds, measured on {model}; its peak is {peak:.0f} GFLOP/s")
    names = (f"{library[0].name} |" for library in peers)
    print("| Use | M × N × K | Tilescope |", *names, "Ratio | Of the peak |")
    print("|---|---" + "|--:" * (len(peers) + 3) + "|")
    ratios = []
    for product in [PRODUCTS[row] for row in arguments.only] if arguments.only else PRODUCTS:
        with tempfile.TemporaryDirectory() as folder:
            rounds = measure(product, peers, arguments, Path(folder) / "trials.db")
        ours, *others = zip(*rounds, strict=True)
        # Only the times of one round compare. The peer that comes closest counts.
        closest = min(
            ([t / o for t, o in zip(times, ours, strict=True)] for times in others), key=median
        )
        ratios.append(median(closest))
        cells = [f"{median(times):,.0f}" for times in (ours, *others)]
        share = f"{product.flops() / median(ours) / 1000 / peak:.0%}"
        row = " | ".join([product.name(), *cells, spread(closest, ".2f"), share])
        print(f"| {row} |", "" if ratios[-1] >= LEAST_RATIO else "MISSED", flush=True)
    print(f"Geometric mean: {geometric_mean(ratios):.2f}; the target is {LEAST_MEAN}")
    return 0 if geometric_mean(ratios) >= LEAST_MEAN and min(ratios) >= LEAST_RATIO else 1


if __name__ == "__main__":
    sys.exit(main())
