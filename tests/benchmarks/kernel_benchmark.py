"""Runs our tuned CPU kernels beside NumPy, PyTorch and ONNX Runtime, and fails on a missed target.

docs/figures.md gives the method.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from statistics import geometric_mean, median
from typing import Any

import numpy as np
from kernel_cases import CASES, Case

PEERS = {"numpy": "NumPy", "torch": "PyTorch", "onnxruntime": "ONNX Runtime"}
BANDWIDTH_KINDS = {"mean": "read", "broadcast": "write", "split": "copy"}
LARGE_BYTES = 32 << 20
LEAST_MEAN, LEAST_RATIO, LEAST_BANDWIDTH_SHARE = 1.5, 0.95, 0.8


class Peer:
    def __init__(
        self, module: str, script: str = "kernel_peer.py", settings: dict[str, str] | None = None
    ) -> None:
        # Bincount takes no output in any peer. A heap that keeps its pages makes that almost free.
        environment = {
            "OMP_PROC_BIND": "true",
            "KMP_BLOCKTIME": "20",
            "MALLOC_MMAP_THRESHOLD_": str(32 << 20),
            "MALLOC_TRIM_THRESHOLD_": str(1 << 30),
        }
        self.process = subprocess.Popen(
            [sys.executable, Path(__file__).with_name(script), module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            env=os.environ | environment | (settings or {}),
        )
        self.name = f"{PEERS[module]} {self.read()}"

    def read(self) -> str:
        assert self.process.stdout
        return self.process.stdout.readline().strip()

    def ask(self, row: int, *files: Path) -> float:
        """Its time for a case, in microseconds."""
        print(row, *files, sep="\t", file=self.process.stdin, flush=True)
        microseconds = float(self.read())
        time.sleep(0.15)  # Until its threads stop spinning.
        return microseconds


@dataclass
class Rounds:
    """Each round's median. A virtual machine's speed jumps, so only times of one round compare."""

    case: Case
    ours: list[float] = field(default_factory=list)
    peers: list[list[float]] = field(default_factory=list)
    bandwidths: list[float] = field(default_factory=list)

    def peer_times(self) -> list[float]:
        return [median(times) for times in zip(*self.peers, strict=True)]

    def ratio(self) -> float:
        """Against the peer that comes closest."""
        return min(
            median(theirs / ours for theirs, ours in zip(times, self.ours, strict=True))
            for times in zip(*self.peers, strict=True)
        )

    def bandwidth_share(self) -> float:
        """1 for a workload that is not held to it."""
        if not self.bandwidths:
            return 1
        pairs = zip(self.ours, self.bandwidths, strict=True)
        return median(self.case.bytes_moved() / ours / 1000 / rate for ours, rate in pairs)


def spread(values: list[float], style: str) -> str:
    return f"{median(values):{style}} ({min(values):{style}} to {max(values):{style}})"


def meets_targets(runs: list[Rounds]) -> bool:
    return (
        median(run.ratio() for run in runs) >= LEAST_RATIO
        and median(run.bandwidth_share() for run in runs) >= LEAST_BANDWIDTH_SHARE
    )


def format_row(runs: list[Rounds]) -> str:
    """One workload over several whole runs."""
    contenders = zip(*([median(run.ours), *run.peer_times()] for run in runs), strict=True)
    times = map(median, contenders)
    cells = [f"{time:,.{0 if time >= 100 else 1}f}" if time < 1e99 else "" for time in times]
    ratio = spread([run.ratio() for run in runs], ".2f")
    share = spread([run.bandwidth_share() for run in runs], ".0%") if runs[0].bandwidths else ""
    row = f"| {runs[0].case.name()} | {' | '.join(cells)} | {ratio} | {share} |"
    return row if meets_targets(runs) else f"{row} MISSED"


def json_of(*command: str | Path) -> Any:
    return json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)


def measure(case: Case, peers: list[Peer], programs: Path, folder: Path, count: int) -> Rounds:
    common = [case.op, *case.flags(), "--soc=host", "--warm", "--json", f"--db={folder}/trials.db"]
    files = []
    for name, values in case.inputs().items():
        files.append(folder / f"{name}.npy")
        np.save(files[-1], values)
        common.append(f"--input={name}={files[-1]}")
    tuning = json_of(programs / "tilescope", "tune", *common, "--trials=40")["tunings"][0]
    knobs = [f"--knob={k}={v}" for k, v in tuning["comparisons"][0]["recommended"].items()]

    rounds = Rounds(case)
    size, kind = case.large_side_bytes(), BANDWIDTH_KINDS.get(case.op)
    for _ in range(count):
        trial = json_of(programs / "tilescope", "run", *common, *knobs)["trials"][0]
        rounds.ours.append(trial["median_us"])
        if kind and size >= LARGE_BYTES:
            rounds.bandwidths.append(json_of(programs / "bandwidth-probe", str(size))[kind])
        rounds.peers.append([peer.ask(CASES.index(case), *files) for peer in peers])
    return rounds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=Path, help="the folder of tilescope and bandwidth-probe")
    parser.add_argument("--runs", type=int, default=3, help="whole runs, each with its own tuning")
    parser.add_argument("--rounds", type=int, default=5, help="of each workload in each run")
    parser.add_argument("--only", type=int, nargs="+", help="these rows, counted from 0")
    arguments = parser.parse_args()

    peers = [Peer(module) for module in PEERS]
    cases = [CASES[number] for number in arguments.only] if arguments.only else CASES
    runs = []
    for number in range(arguments.runs):
        print(f"Run {number + 1} of {arguments.runs}", file=sys.stderr)
        with tempfile.TemporaryDirectory() as folder:
            runs.append(
                [
                    measure(case, peers, arguments.programs, Path(folder), arguments.rounds)
                    for case in cases
                ]
            )

    print(
        "Microseconds, measured on",
        json_of(arguments.programs / "tilescope", "devices", "--json")["devices"][0]["model"],
    )
    print("| Workload | Tilescope |", *(f"{peer.name} |" for peer in peers), "Ratio | Bandwidth |")
    print("|---" + "|--:" * (len(peers) + 3) + "|")
    rows = [list(row) for row in zip(*runs, strict=True)]
    print(*map(format_row, rows), sep="\n")
    for op in dict.fromkeys(case.op for case in cases):
        means = [geometric_mean(r.ratio() for r in run if r.case.op == op) for run in runs]
        print(f"{op}: {spread(means, '.2f')}")
    overall = [geometric_mean(result.ratio() for result in run) for run in runs]
    print(f"Geometric mean: {spread(overall, '.2f')}; the target is {LEAST_MEAN}")
    return 0 if median(overall) >= LEAST_MEAN and all(map(meets_targets, rows)) else 1


if __name__ == "__main__":
    sys.exit(main())
