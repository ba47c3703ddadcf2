"""Binding, folding, and the other clean-ups."""

from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx import numpy_helper
from support import count_types, normal, parse, tilescope

NODE_TESTS = Path("/usr/share/libonnx-testdata/data/node")

HEADS = """(float[batch, seq, 8] x) => (float[batch, seq, 2, 4] y) {
    shape = Shape(x)
    front = Slice(shape, start, end)
    sizes = Concat<axis = 0>(front, heads)
    parted = Reshape(x, sizes)
    y = Relu(parted)
}"""


def test_bound_dimensions_are_written_and_their_arithmetic_folds(fix):
    fixed = fix(parse(HEADS, start=[0], end=[2], heads=[2, 4]), "--dim=batch=3", "--dim=seq=5")
    assert fixed.types == {"Reshape": 1, "Relu": 1} and fixed.is_static()
    graph = fixed.models[0].graph
    assert [dim.dim_value for dim in graph.input[0].type.tensor_type.shape.dim] == [3, 5, 8]
    assert [dim.dim_value for dim in graph.output[0].type.tensor_type.shape.dim] == [3, 5, 2, 4]
    fixed.check_same(x=normal(3, 5, 8))


def test_a_free_dimension_stays_free_and_remains_a_cause(fix):
    fixed = fix(parse(HEADS, start=[0], end=[2], heads=[2, 4]), "--dim=batch=3", "--dim=seq=1~9")
    assert [cause["key"] for cause in fixed.json["remaining"]] == ["dim:seq"]
    assert "--input_shape='x:3,1~9,8'" in fixed.json["pieces"][0]["atc_command"]
    for seq in (1, 7):
        fixed.check_same(x=normal(3, seq, 8))


BRANCHES = """(float[4] x, int64 rate) => (float[4] y) {
    high = Equal(rate, full)
    y = If(high) <
        then_branch = outer () => (float[4] a) {
            small = Less(rate, full)
            a = If(small) <
                then_branch = inner () => (float[4] t) { t = Exp(x) },
                else_branch = other () => (float[4] t) { t = Sin(x) }>
        },
        else_branch = plain () => (float[4] t) { t = Neg(x) }>
}"""


@pytest.mark.parametrize(("rate", "kept"), [(16000, "Sin"), (8000, "Neg")])
def test_a_bound_value_leaves_only_its_branch(fix, rate, kept):
    fixed = fix(parse(BRANCHES, full=16000), f"--value=rate={rate}", verifies=True)
    assert set(fixed.types) - {"Identity"} == {kept}
    assert fixed.json["pieces"][0]["inputs"] == ["x"]
    assert fixed.json["verification"]["verdict"] == "same"
    fixed.check_same(x=normal(4), rate=np.array(rate))


@pytest.mark.parametrize(
    ("flag", "cause"),
    [
        ("--value=rat=1", "did you mean rate?"),
        ("--value=rate=1.5", "cannot hold '1.5'"),
        ("--value=x=1,2", "has 4 elements"),
        ("--value=rate", "INPUT=V"),
        ("--cap=y_node=4", "takes one size of its output from data"),
        ("--cap=y_node=0", "at least 1"),
        ("--split-at=nowhere", "nowhere"),
        ("--input=x=absent.npy", "No such file"),
    ],
)
def test_a_bad_option_is_refused_and_nothing_is_written(tmp_path, flag, cause):
    onnx.save(parse(BRANCHES, full=16000), tmp_path / "m.onnx")
    refusal = tilescope("fix", tmp_path / "m.onnx", "-o", tmp_path / "out", flag, status=2)
    assert cause in refusal["message"]
    assert [each.name for each in tmp_path.iterdir()] == ["m.onnx"]


def test_no_ops_repeats_and_dead_nodes_go(fix):
    text = """(float[2, 3] x) => (float[2, 3] y) {
        copy = Identity(x)
        same = Cast<to = 1>(copy)
        once = Mul(same, one)
        there = Transpose<perm = [1, 0]>(once)
        back = Transpose<perm = [1, 0]>(there)
        a = Tanh(back)
        b = Tanh(x)
        unused = Exp(b)
        y = Add(a, b)
    }"""
    fixed = fix(parse(text, one=1.0))
    assert fixed.types == {"Tanh": 1, "Add": 1}
    fixed.check_same(x=normal(2, 3))


def test_what_only_looks_like_a_no_op_or_a_repeat_stays(fix):
    text = """(float[3, 3] x) => (float[2, 3, 3] y, float[3, 3] noise) {
        reversed = Slice(x, last, before_first, first, last)
        turned = Transpose(reversed)
        rolled = Pad(turned, shift)
        y = Mul(rolled, ones)
        a = RandomNormalLike(x)
        b = RandomNormalLike(x)
        noise = Sub(a, b)
    }"""
    arrays = {"last": [-1], "before_first": [-9], "first": [0], "shift": [1, 0, -1, 0]}
    model = parse(text, ones=np.ones((2, 1, 1)), **arrays)
    fixed = fix(model, verifies=True)
    assert fixed.types == count_types(model)
    assert fixed.json["verification"]["verdict"] == "same"


def test_an_output_may_be_a_constant_an_input_or_a_repeat(fix):
    text = """(float[2] x) => (int64[1] size, float[2] x, float[2] a, float[2] b) {
        size = Shape(x)
        a = Relu(x)
        b = Relu(x)
    }"""
    fix(parse(text)).check_same(x=normal(2))


def test_what_changes_from_trip_to_trip_is_not_folded(fix):
    text = """(float[2] x) => (float[2] y) {
        y = Loop(trips, yes, start) <body = trip (int64 i, bool go, float[2] sum)
                                                 => (bool more, float[2] next) {
            more = Identity(go)
            step = Cast<to = 1>(i)
            size = Size(x)
            count = Cast<to = 1>(size)
            gain = Mul(step, count)
            grown = Add(sum, gain)
            next = Mul(grown, x)
        }>
    }"""
    fixed = fix(parse(text, trips=3, yes=True, start=[0.0, 1.0]))
    assert "Size" not in fixed.types
    fixed.check_same(x=normal(2))


def test_functions_are_inlined(fix):
    model = onnx.parser.parse_model("""
        <ir_version: 8, opset_import: ["": 17, "own": 1]>
        main (float[n] x) => (float[n] y) {
            a = own.Leak<slope = 0.5>(x)
            y = own.Leak<slope = 0.25>(a)
        }
        <domain: "own", opset_import: ["": 17]>
        Leak<slope>(given) => (result) {
            inner = Neg(given)
            result = LeakyRelu<alpha: float = @slope>(inner)
        }""")
    fixed = fix(model, "--dim=n=6")
    assert fixed.types == {"Neg": 2, "LeakyRelu": 2} and not fixed.models[0].functions
    fixed.check_same(x=normal(6))


@pytest.mark.skipif(not NODE_TESTS.exists(), reason="ONNX's test data is not installed")
def test_folding_gives_what_onnx_expects_of_each_operator(tmp_path):
    folded = set()
    for case in sorted(NODE_TESTS.iterdir()):
        model = onnx.load(case / "model.onnx")
        ends = [*model.graph.input, *model.graph.output]
        if len(model.graph.node) > 1 or not all(e.type.HasField("tensor_type") for e in ends):
            continue
        data = case / "test_data_set_0"
        for number, declared in enumerate(model.graph.input):
            model.graph.initializer.append(onnx.load_tensor(data / f"input_{number}.pb"))
            model.graph.initializer[-1].name = declared.name
        onnx.save(model, tmp_path / "m.onnx")
        tilescope("fix", tmp_path / "m.onnx", "-o", tmp_path / "f.onnx", "--no-verify")
        nodes = onnx.load(tmp_path / "f.onnx").graph.node
        values = {n.output[0]: n.attribute[0].t for n in nodes if n.op_type == "Constant"}
        for number, output in enumerate(model.graph.output):
            expected = onnx.load_tensor(data / f"output_{number}.pb")
            # This release of the test data has bfloat16 truncated, and stored as another type.
            if output.name in values and "BFLOAT16" not in case.name:
                actual, wanted = map(numpy_helper.to_array, (values[output.name], expected))
                np.testing.assert_allclose(
                    actual, wanted, 1e-3, 1e-7, err_msg=case.name, strict=True
                )
                folded.add(model.graph.node[0].op_type)
    assert len(folded) >= 50
