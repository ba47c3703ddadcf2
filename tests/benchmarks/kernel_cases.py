"""The workloads of the kernel benchmark."""

from dataclasses import dataclass
from math import prod

import numpy as np


@dataclass(frozen=True)
class Case:
    op: str
    label: str
    shape: tuple[int, ...]
    dtype: str = "float32"
    axis: int = -1
    to: tuple[int, ...] = ()
    sizes: tuple[int, ...] = ()
    bins: int = 0
    skewed: bool = False
    weighted: bool = False

    def name(self) -> str:
        words = [self.op.title(), str(list(self.shape)), self.label]
        return " ".join(filter(None, [*words, self.dtype if self.dtype != "float32" else ""]))

    def inputs(self) -> dict[str, np.ndarray]:
        random = np.random.default_rng(1)
        if self.op != "bincount":
            return {"x": (random.random(self.shape, np.float32) * 10).astype(self.dtype)}
        array = random.integers(0, self.bins, self.shape, np.int32)
        if self.skewed:
            array[random.random(self.shape) < 0.9] = self.bins // 3
        if not self.weighted:
            return {"array": array}
        return {"array": array, "weights": random.random(self.shape, np.float32)}

    def output_shapes(self) -> list[tuple[int, ...]]:
        axis = self.axis % len(self.shape)
        before, after = self.shape[:axis], self.shape[axis + 1 :]
        if self.op == "split":
            return [(*before, size, *after) for size in self.sizes]
        return {"mean": [before + after], "broadcast": [self.to], "bincount": []}[self.op]

    def flags(self) -> list[str]:
        def listed(numbers: tuple[int, ...]) -> str:
            return ",".join(map(str, numbers))

        return {
            "mean": [f"--axes={self.axis}"],
            "broadcast": ["--to", listed(self.to)],
            "split": [f"--axis={self.axis}", "--sizes", listed(self.sizes)],
            "bincount": ["--bins", str(self.bins)],
        }[self.op]

    def bytes_moved(self) -> int:
        elements = prod(self.shape) + sum(map(prod, self.output_shapes()))
        return elements * np.dtype(self.dtype).itemsize

    def large_side_bytes(self) -> int:
        """Of the input, or of a Broadcast's output."""
        return prod(self.to or self.shape) * np.dtype(self.dtype).itemsize


def _broadcast(shape: tuple[int, ...], to: tuple[int, ...], dtype: str = "float32") -> Case:
    return Case("broadcast", f"to {list(to)}", shape, dtype, to=to)


def _split(shape: tuple[int, int], axis: int, parts: int, dtype: str = "float32") -> Case:
    sizes = (shape[axis] // parts,) * parts
    return Case("split", f"into {parts} on axis {axis}", shape, dtype, axis, sizes=sizes)


_UNEVEN = tuple(1 + 17 * i % 50 for i in range(39))
_MANY = (1 << 24,)

CASES = [
    Case("mean", "", (4096, 4096)),
    Case("mean", "", (4096, 4096), "float16"),
    Case("mean", "over axis 0", (4096, 4096), axis=0),
    Case("mean", "", (262144, 64)),
    Case("mean", "", (1, 16777216)),
    Case("mean", "", (384, 400)),
    _broadcast((1, 4096), (4096, 4096)),
    _broadcast((4096, 1), (4096, 4096)),
    _broadcast((1048576, 1), (1048576, 8)),
    _broadcast((1, 1024, 1), (64, 1024, 1024), "uint8"),
    _broadcast((8, 1, 1, 512), (8, 12, 512, 512), "float16"),
    _broadcast((1, 768), (128, 768)),
    _split((65536, 256), 1, 4),
    _split((65536, 256), 1, 64),
    _split((65536, 256), 0, 4),
    _split((4096, 3584), 1, 512),
    _split((8192, 2304), 1, 3, "float16"),
    Case("split", "into 40 uneven", (256, 1068), axis=1, sizes=(*_UNEVEN, 1068 - sum(_UNEVEN))),
    Case("bincount", "in 256 bins", _MANY, bins=256),
    Case("bincount", "in 256 bins, 90% in one", _MANY, bins=256, skewed=True),
    Case("bincount", "in 2^20 bins", _MANY, bins=1 << 20),
    Case("bincount", "in 2^20 bins, 90% in one", _MANY, bins=1 << 20, skewed=True),
    Case("bincount", "in 256 bins, weighted", _MANY, bins=256, weighted=True),
    Case("bincount", "in 1000 bins", (1 << 16,), bins=1000),
]
