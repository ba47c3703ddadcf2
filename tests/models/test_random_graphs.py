"""Random graphs give the same outputs in ONNX Runtime before and after `fix`."""

import numpy as np
import pytest
from onnx import TensorProto, helper, numpy_helper
from support import normal

COLUMNS = 4


class RandomGraph:
    """Every tensor in the pool is float[rows, 4]. Those in one family have the same rows."""

    def __init__(self, seed):
        self.random = np.random.default_rng(seed)
        self.nodes, self.constants, self.count = [], [], 0
        self.families = [["x"]]

    def choose(self, items):
        return items[self.random.integers(len(items))]

    def fresh(self):
        self.count += 1
        return f"t{self.count}"

    def constant(self, values, dtype=np.int64):
        self.constants.append(numpy_helper.from_array(np.array(values, dtype), self.fresh()))
        return self.constants[-1].name

    def real(self, *shape):
        return self.constant(self.random.normal(size=shape) / 2, np.float32)

    def add(self, op, *inputs, **attributes):
        self.nodes.append(helper.make_node(op, inputs, [self.fresh()], **attributes))
        return self.nodes[-1].output[0]

    def rows_of(self, x):
        return self.add("Gather", self.add("Shape", x), self.constant(0))

    def pointwise(self, x, _family=None):
        return self.add(self.choose(["Tanh", "Sin", "Relu", "Neg", "Identity", "Softmax"]), x)

    def combine(self, x, family):
        number = self.constant(self.choose([0, 1, 2]), np.float32)
        other = self.choose([self.choose(family), number, self.add("Cos", self.real(COLUMNS))])
        return self.add(
            self.choose(["Add", "Sub", "Mul", "Max"]), *self.random.permutation([x, other])
        )

    def project(self, x, _family=None):
        return self.add("MatMul", x, self.add("Transpose", self.real(COLUMNS, COLUMNS)))

    def reshape(self, x, _family=None):
        rows = self.add("Unsqueeze", self.rows_of(x), self.constant([0]))
        y = self.add("Reshape", x, self.add("Concat", rows, self.constant([2, 2]), axis=0))
        for _ in range(self.random.integers(3)):
            y = self.add("Transpose", y, perm=self.choose([[0, 2, 1], [0, 1, 2]]))
        return self.add("Reshape", y, self.add("Shape", x))

    def entangle(self, x, _family=None):
        kind = self.random.integers(3)
        if kind == 0:
            return self.add("CumSum", x, self.constant(0))
        if kind == 1:
            return self.add("Mul", x, self.add("Cast", self.rows_of(x), to=TensorProto.FLOAT))
        back = self.constant([-1])
        return self.add("Slice", x, back, self.constant([-(2**62)]), self.constant([0]), back)

    def branch(self, x, _family):
        def body(op):
            name = self.fresh()
            result = helper.make_tensor_value_info(name, TensorProto.FLOAT, [None, COLUMNS])
            return helper.make_graph([helper.make_node(op, [x], [name])], name, [], [result])

        on_size = self.add("Less", self.rows_of(x), self.constant(self.random.integers(8)))
        on_data = self.add("Less", self.add("ReduceSum", x, keepdims=0), self.real())
        condition = self.choose([on_size, on_data])
        return self.add("If", condition, then_branch=body("Abs"), else_branch=body("Cos"))

    def find_rows(self, x):
        mask = self.add("Greater", self.add("Gather", x, self.constant(0), axis=1), self.real())
        return self.add("Transpose", self.add("NonZero", mask))

    def mask(self, x, family):
        places = self.find_rows(x)
        rows = self.add("GatherND", self.choose(family), places)
        for _ in range(self.random.integers(1, 4)):
            steps = [self.pointwise, self.combine, self.project, self.reshape, self.entangle]
            rows = self.choose(steps)(rows, [rows])
        return self.add("ScatterND", self.choose(family), places, rows)

    def grow(self):
        family = self.choose(self.families)
        x = family[-1] if self.random.random() < 0.7 else self.choose(family)
        if self.random.random() < 0.1:
            self.families.append([self.add("GatherND", x, self.find_rows(x))])
            return
        steps = [self.pointwise, self.combine, self.project, self.reshape, self.entangle]
        family.append(self.choose([*steps, self.branch, self.mask, self.mask])(x, family))

    def model(self):
        for _ in range(12):
            self.grow()
        outputs = [
            helper.make_tensor_value_info(family[-1], TensorProto.FLOAT, [None, COLUMNS])
            for family in self.families
        ]
        x = helper.make_tensor_value_info("x", TensorProto.FLOAT, ["rows", COLUMNS])
        graph = helper.make_graph(self.nodes, "random", [x], outputs, self.constants)
        return helper.make_model(graph, ir_version=8, opset_imports=[helper.make_opsetid("", 17)])


@pytest.mark.parametrize("seed", range(120))
def test_a_random_graph_computes_the_same(fix, seed):
    is_bound = seed % 3 > 0
    fixed = fix(RandomGraph(seed).model(), *(["--dim=rows=6"] if is_bound else []))
    for sample, rows in enumerate((6, 6, 6) if is_bound else (1, 5, 9)):
        fixed.check_same(x=normal(rows, COLUMNS, seed=sample))
    assert fixed.is_static() or not is_bound
