"""Times one library: reads a product's number from each line, and prints its median in µs."""

import os
import sys
from collections.abc import Callable

import numpy as np
from kernel_peer import CORES, aligned, median_us, start_session
from matmul_cases import PRODUCTS, Product

Call = Callable[[], object]


def numpy_call(product: Product, a: np.ndarray, b: np.ndarray, c: np.ndarray) -> Call:
    right = b.swapaxes(-1, -2) if product.trans_b else b
    return lambda: np.matmul(a, right, out=c)


def torch_call(product: Product, a: np.ndarray, b: np.ndarray, c: np.ndarray) -> Call:
    import torch

    torch.set_num_threads(len(CORES))
    left, right, out = map(torch.from_numpy, (a, b, c))
    right = right.mT if product.trans_b else right
    multiply = torch.bmm if product.batch > 1 else torch.mm
    return lambda: multiply(left, right, out=out)


def onnxruntime_call(product: Product, a: np.ndarray, b: np.ndarray, c: np.ndarray) -> Call:
    from onnx import TensorProto, helper

    # What its optimiser makes of a Transpose and a MatMul.
    fused = helper.make_node("FusedMatMul", ["a", "b"], ["c"], domain="com.microsoft", transB=1)
    values = [
        helper.make_tensor_value_info(name, TensorProto.FLOAT, array.shape)
        for name, array in zip("abc", (a, b, c), strict=True)
    ]
    node = fused if product.trans_b else helper.make_node("MatMul", ["a", "b"], ["c"])
    session = start_session(helper.make_graph([node], "product", values[:2], values[2:]))
    binding = session.io_binding()
    binding.bind_cpu_input("a", a)
    binding.bind_cpu_input("b", b)
    binding.bind_output("c", "cpu", 0, c.dtype, c.shape, c.ctypes.data)
    return lambda: session.run_with_iobinding(binding)


def main() -> None:
    make = {"numpy": numpy_call, "torch": torch_call, "onnxruntime": onnxruntime_call}[sys.argv[1]]
    os.sched_setaffinity(0, CORES)
    print(__import__(sys.argv[1]).__version__, flush=True)
    for line in sys.stdin:
        product = PRODUCTS[int(line)]
        m, n, k = product.m, product.n, product.k
        shapes = [(m, k), (n, k) if product.trans_b else (k, n), (m, n)]
        arrays = [aligned(product.shape(*shape), np.dtype(np.float32)) for shape in shapes]
        for array in arrays[:2]:
            # Eighths, as Tilescope's inputs are.
            array[...] = np.random.default_rng(1).integers(-8, 9, array.shape, np.int8) / 8
        print(median_us(make(product, *arrays)), flush=True)


if __name__ == "__main__":
    main()
