"""Times one library: reads a case's number from each line, and prints its median in microseconds.

Each library has a process of its own, so that one's idle threads never spin in another's time.
"""

import os
import statistics
import sys
import time
from collections.abc import Callable
from typing import Any

import numpy as np
from kernel_cases import CASES, Case

Arrays = list[np.ndarray]
Calls = list[Callable[[], object]]

# Before a library pins this thread.
CORES = sorted(os.sched_getaffinity(0))


def numpy_calls(case: Case, inputs: Arrays, outputs: Arrays) -> Calls:
    os.sched_setaffinity(0, CORES[:1])
    x = inputs[0]
    if case.op == "mean":
        return [lambda: np.mean(x, case.axis, out=outputs[0])]
    if case.op == "broadcast":
        return [lambda: np.copyto(outputs[0], x)]
    if case.op == "split":
        parts = list(zip(outputs, np.split(x, np.cumsum(case.sizes)[:-1], case.axis), strict=True))
        return [lambda: [np.copyto(to, part) for to, part in parts]]
    # In the types that it works in, so that no conversion counts against it.
    values = x.astype(np.intp)
    weights = inputs[1].astype(np.float64) if case.weighted else None
    return [lambda: np.bincount(values, weights, case.bins)]


def torch_calls(case: Case, inputs: Arrays, outputs: Arrays) -> Calls:
    import torch

    torch.set_num_threads(len(CORES))
    x, *rest = map(torch.from_numpy, inputs)
    outs = [torch.from_numpy(output) for output in outputs]
    if case.op == "mean":
        return [lambda: torch.mean(x, case.axis, out=outs[0])]
    if case.op == "broadcast":
        return [lambda: outs[0].copy_(x)]
    if case.op == "split":
        return [lambda: torch.split_with_sizes_copy(x, case.sizes, case.axis, out=outs)]
    weights, wide = (rest[0] if rest else None), x.long()
    return [
        lambda: torch.bincount(x, weights, case.bins),
        lambda: torch.bincount(wide, weights, case.bins),
    ]


def start_session(graph: Any) -> Any:
    """With a thread pinned to each core."""
    import onnxruntime
    from onnx import helper

    opsets = [helper.make_opsetid("", 18), helper.make_opsetid("com.microsoft", 1)]
    model = helper.make_model(graph, opset_imports=opsets, ir_version=9)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = len(CORES)
    if len(CORES) > 1:
        affinities = ";".join(str(core + 1) for core in CORES[1:])
        options.add_session_config_entry("session.intra_op_thread_affinities", affinities)
    os.sched_setaffinity(0, CORES)
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    os.sched_setaffinity(0, CORES[:1])
    return session


def onnxruntime_calls(case: Case, inputs: Arrays, outputs: Arrays) -> Calls:
    from onnx import helper, numpy_helper

    if case.op == "bincount":
        return []
    names = [f"y{i}" for i in range(len(outputs))]
    op, argument, attributes = {
        "mean": ("ReduceMean", (case.axis,), {"keepdims": 0}),
        "broadcast": ("Expand", case.to, {}),
        "split": ("Split", case.sizes, {"axis": case.axis}),
    }[case.op]
    element = helper.np_dtype_to_tensor_dtype(inputs[0].dtype)
    graph = helper.make_graph(
        [helper.make_node(op, ["x", "argument"], names, **attributes)],
        "case",
        [helper.make_tensor_value_info("x", element, case.shape)],
        [helper.make_tensor_value_info(name, element, None) for name in names],
        [numpy_helper.from_array(np.array(argument, np.int64), "argument")],
    )
    session = start_session(graph)
    binding = session.io_binding()
    binding.bind_cpu_input("x", inputs[0])
    for name, output in zip(names, outputs, strict=True):
        binding.bind_output(name, "cpu", 0, output.dtype, output.shape, output.ctypes.data)
    return [lambda: session.run_with_iobinding(binding)]


def aligned(shape: tuple[int, ...], dtype: np.dtype) -> np.ndarray:
    """Touched, on a cache line, and in huge pages if large: as Tilescope's tensors are."""
    size = int(np.prod(shape)) * dtype.itemsize
    raw = np.ones(size + (4 << 20 if size >= 1 << 20 else 64), np.uint8)
    start = -raw.ctypes.data % (2 << 20 if size >= 1 << 20 else 64)
    return raw[start : start + size].view(dtype).reshape(shape)


def median_us(call: Callable[[], object]) -> float:
    for _ in range(3):
        call()
    times: list[int] = []
    while len(times) < 5 or (len(times) < 500 and sum(times) < 1e8):
        start = time.perf_counter_ns()
        call()
        times.append(time.perf_counter_ns() - start)
    return statistics.median(times) / 1000


def main() -> None:
    make = {"numpy": numpy_calls, "torch": torch_calls, "onnxruntime": onnxruntime_calls}
    print(__import__(sys.argv[1]).__version__, flush=True)
    for line in sys.stdin:
        number, *files = line.rstrip("\n").split("\t")
        case = CASES[int(number)]
        inputs = []
        for loaded in map(np.load, files):
            inputs.append(aligned(loaded.shape, loaded.dtype))
            inputs[-1][...] = loaded
        outputs = [aligned(shape, inputs[0].dtype) for shape in case.output_shapes()]
        calls = make[sys.argv[1]](case, inputs, outputs)
        print(min(map(median_us, calls), default=float("inf")), flush=True)
        del calls


if __name__ == "__main__":
    main()
