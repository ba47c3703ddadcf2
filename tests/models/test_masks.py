"""Mask patterns become Where only where that is exact."""

import numpy as np
import pytest
from support import SPEECH, load_bare, normal, parse

CONSTANTS = {
    "zero": 0.0, "two": 2.0, "none": 0, "one": 1, "first": [0], "second": [1], "flat": [-1],
    "column": [-1, 1], "table": [5.0, 6.0, 7.0], "weights": normal(4, 4), "hundred": 100,
}  # fmt: skip


def masked(body, put="y = ScatterND(x, places, new)", shape="5, 4", mask="x"):
    """`body` makes `new` from `picked`, which is x[x > 0], or the rows whose sum is."""
    text = f"""(float[{shape}] x) => (float[{shape}] y) {{
        sums = ReduceSum<keepdims = 0>(x, flat)
        mask = Greater({mask}, zero)
        found = NonZero(mask)
        places = Transpose(found)
        picked = GatherND(x, places)
        {body}
        {put}
    }}"""
    return parse(text, **CONSTANTS)


def check_on_every_kind_of_mask(fixed, shape=(5, 4)):
    for x in (normal(*shape) * 3, np.abs(normal(*shape)), -np.abs(normal(*shape)) * 50):
        fixed.check_same(x=np.minimum(x, np.float32(2.9)))


SEPARATE = {
    "a root, which is NaN elsewhere": masked("new = Sqrt(picked)"),
    "an index that is out of range elsewhere": masked(
        "bins = Cast<to = 7>(picked)  new = Gather(table, bins)"
    ),
    "a divisor that is zero elsewhere": masked(
        """up = Ceil(picked)  positive = Relu(up)  whole = Cast<to = 7>(positive)
           ratio = Div(hundred, whole)  new = Cast<to = 1>(ratio)"""
    ),
    "whole rows": masked(
        "mixed = MatMul(picked, weights)  new = Softmax<axis = 1>(mixed)", mask="sums"
    ),
    "a second NonZero, as PyTorch exports it": masked(
        """again = NonZero(mask)  there = Transpose(again)  size = Shape<end = 1>(there)
           doubled = Mul(picked, two)  list = Reshape(doubled, flat)
           new = Slice(list, first, size)""",
        "y = ScatterND(x, there, new)",
    ),
    "a list of row numbers": masked(
        "rows = Squeeze(places, second)  taken = Gather(x, rows)  new = Exp(taken)",
        "at = Unsqueeze(rows, second)  y = ScatterND(x, at, new)",
        mask="sums",
    ),
    "Compress": masked("kept = Compress<axis = 0>(x, mask)  new = Neg(kept)", mask="sums"),
    "ScatterElements": masked(
        "new = Tanh(picked)  size = Shape(new)  spread = Expand(places, size)",
        "y = ScatterElements(x, spread, new)",
        mask="sums",
    ),
    "a scatter that adds": masked(
        "new = Log(picked)", 'y = ScatterND<reduction = "add">(x, places, new)'
    ),
    "a constant for each position": masked("size = Shape(picked)  new = Expand(two, size)"),
    "one column of each row set": masked(
        """size = Shape(picked)  count = Gather(size, none)  numbers = Range(none, count, one)
           rows = Reshape(numbers, column)  form = Shape(rows)  last = Expand(one, form)
           at = Concat<axis = 1>(rows, last)  start = Gather<axis = 1>(picked, none)
           new = ScatterND(picked, at, start)""",
        mask="sums",
    ),
}


@pytest.mark.parametrize("name", SEPARATE)
def test_rows_that_are_worked_on_apart_become_where(fix, name):
    fixed = fix(SEPARATE[name])
    assert fixed.places == ["npu"] and fixed.is_static() and "NonZero" not in fixed.types
    check_on_every_kind_of_mask(fixed)


def test_a_mask_of_a_free_size_becomes_where_too(fix):
    fixed = fix(masked("new = Sqrt(picked)", shape="n, 4"))
    assert fixed.places == ["npu"] and "NonZero" not in fixed.types
    for rows in (1, 7):
        check_on_every_kind_of_mask(fixed, (rows, 4))


ENTANGLED = {
    "a softmax over the picked": masked("new = Softmax(picked)"),
    "a running sum": masked("new = CumSum(picked, none)"),
    "a sum": masked("sum = ReduceSum(picked)  new = Sub(picked, sum)"),
    "their number": masked("n = Size(picked)  real = Cast<to = 1>(n)  new = Div(picked, real)"),
    "their order": masked(
        "n = Size(picked)  at = Range(none, n, one)  "
        "real = Cast<to = 1>(at)  new = Add(picked, real)"
    ),
    "reversed": masked("far = Mul(flat, hundred)  new = Slice(picked, flat, far, first, flat)"),
    "each with each": masked(
        "turned = Transpose(picked)  gram = MatMul(picked, turned)  new = MatMul(gram, picked)",
        mask="sums",
    ),
    "put back somewhere else": masked(
        "new = Neg(picked)  halves = Add(one, one)  at = Div(places, halves)",
        "y = ScatterND(x, at, new)",
        mask="sums",
    ),
    "packed at the front": masked(
        """new = Neg(picked)  size = Shape(new)  count = Gather(size, none)
           numbers = Range(none, count, one)  at = Reshape(numbers, column)""",
        "y = ScatterND(x, at, new)",
        mask="sums",
    ),
}


@pytest.mark.parametrize("name", ENTANGLED)
def test_rows_that_depend_on_each_other_are_split_off(fix, name):
    fixed = fix(ENTANGLED[name])
    assert "mask_to_where" not in fixed.kinds and "host" in fixed.places and fixed.is_static()
    fixed.check_same(x=normal(5, 4))


def test_the_example_comes_out_static_and_verified(fix):
    fixed = fix(load_bare(SPEECH), "--dim=tokens=24", verifies=True)
    assert fixed.places == ["npu", "host", "npu"] and fixed.is_static()
    assert fixed.json["verification"]["verdict"] == "same"
    assert fixed.json["pieces"][1]["nodes"] == 1
    assert fixed.json["pieces"][2]["data_dimensions"] == ["expand_frames_size"]
