"""Each verdict on padding, against what padding does in ONNX Runtime."""

import numpy as np
import onnx
import pytest
from support import SPEECH, normal, parse, run_in_order, tilescope

ARRAYS = {
    "w": normal(4, 4), "kernel": normal(4, 4, 3), "cell": normal(1, 16, 4) / 2, "ones": np.ones(4),
    "one": 1.0, "far": -1e4, "none": 0, "unit": 1, "last": -1, "middle": [1], "end": [2],
}  # fmt: skip
SCORES = "keys = Transpose<perm = [0, 2, 1]>(x)  scores = MatMul(x, keys)"
ATTEND = "shares = Softmax(hidden)  y = MatMul(shares, x)"
REAL = "real = Cast<to = 1>(mask)"
CHANNELS = "c = Transpose<perm = [0, 2, 1]>(x)"
STEPS = "t = Transpose<perm = [1, 0, 2]>(x)"
POSITIONS = "size = Shape(x)  n = Gather(size, unit)  at = Range(none, n, unit)"

CASES = {
    "projection": ("safe", [], "a = MatMul(x, w)  y = LayerNormalization(a, ones)"),
    "running sum": ("safe", [], "y = CumSum(x, unit)"),
    "causal convolution": ("safe", [], f"{CHANNELS}  y = Conv<pads = [2, 0]>(c, kernel)"),
    "forward LSTM": ("safe", [], f"{STEPS}  y = LSTM<hidden_size = 4>(t, cell, cell)"),
    "causal attention": ("safe", [], f"""{SCORES}  {POSITIONS}  rows = Unsqueeze(at, middle)
        later = Greater(at, rows)  hidden = Where(later, far, scores)  {ATTEND}"""),
    "mean": ("unsafe", ["y"], "y = ReduceMean<axes = [1]>(x)"),
    "last step": ("unsafe", ["y"], "y = Gather<axis = 1>(x, last)"),
    "norm": ("unsafe", ["y"], f"{CHANNELS}  y = InstanceNormalization(c, ones, ones)"),
    "edge": ("unsafe", ["y"], f"{CHANNELS}  y = Conv<pads = [1, 1]>(c, kernel)"),
    "backward LSTM": ("unsafe", ["y"],
        f'{STEPS}  y = LSTM<hidden_size = 4, direction = "reverse">(t, cell, cell)'),
    "quantisation": ("unsafe", ["q"],
        "q, scale, point = DynamicQuantizeLinear(x)  y = DequantizeLinear(q, scale, point)"),
    "attention": ("unsafe", ["shares", "y"], f"{SCORES}  hidden = Neg(scores)  {ATTEND}"),
    "mask on the queries": ("unsafe", ["shares", "y"], f"""{SCORES}  {REAL}  off = Sub(one, real)
        bias = Mul(off, far)  rows = Unsqueeze(bias, end)  hidden = Add(scores, rows)  {ATTEND}"""),
    "divided by the length": ("unsafe", ["y"],
        f"{POSITIONS}  count = Cast<to = 1>(n)  y = Div(x, count)"),
    "added mask": ("masked", ["shares", "y"], f"""{SCORES}  {REAL}  off = Sub(one, real)
        bias = Mul(off, far)  row = Unsqueeze(bias, middle)
        hidden = Add(scores, row)  {ATTEND}"""),
    "chosen mask": ("masked", ["shares", "y"], f"""{SCORES}  keep = Cast<to = 9>(mask)
        row = Unsqueeze(keep, middle)  hidden = Where(row, scores, far)  {ATTEND}"""),
    "masked pooling": ("masked", ["sum", "count"], f"""{REAL}  column = Unsqueeze(real, end)
        kept = Mul(x, column)  sum = ReduceSum(kept, middle)  count = ReduceSum(column, middle)
        y = Div(sum, count)"""),
    "length": ("masked", ["y"], f"""{POSITIONS}  limit = Unsqueeze(length, middle)
        inside = Less(at, limit)  real = Cast<to = 1>(inside)  row = Unsqueeze(real, middle)
        {CHANNELS}  kept = Mul(c, row)  y = Conv<pads = [1, 1]>(kept, kernel)"""),
    "no rule": ("unknown", ["y"], "y = ReverseSequence<batch_axis = 0, time_axis = 1>(x, length)"),
}  # fmt: skip


def save_case(name, folder):
    inputs = "float[batch, seq, 4] x, int64[batch, seq] mask, int64[batch] length"
    model = parse(f"({inputs}) => (float y) {{ {CASES[name][2]} }}", **ARRAYS)
    model.graph.output[0].type.tensor_type.ClearField("shape")
    onnx.save(model, folder / "m.onnx")
    return folder / "m.onnx"


def by_dimension(result):
    return {each["dimension"]: each for each in result["padding"]}


@pytest.mark.parametrize("name", CASES)
def test_the_verdict_is_what_padding_does(tmp_path, name):
    verdict, nodes, _ = CASES[name]
    path = save_case(name, tmp_path)
    found = by_dimension(tilescope("explain", path, "--no-measure"))["seq"]
    assert (found["verdict"], found["nodes"]) == (verdict, [f"{node}_node" for node in nodes])

    x, length = normal(2, 5, 4), np.array([5, 5])
    true = run_in_order([path], {"x": x, "mask": np.ones((2, 5), int), "length": length})["y"]
    longer = np.concatenate([x, 3 * normal(2, 3, 4, seed=1)], 1)
    mask = np.repeat([[1] * 5 + [0] * 3], 2, 0)
    padded = run_in_order([path], {"x": longer, "mask": mask, "length": length})["y"]
    is_same = np.allclose(padded[tuple(map(slice, true.shape))], true, atol=1e-5)
    assert is_same == (verdict != "unsafe")


def test_a_batch_is_safe_unless_the_scale_is_shared(tmp_path):
    for name, verdict in [("attention", "safe"), ("edge", "safe"), ("quantisation", "unsafe")]:
        result = tilescope("explain", save_case(name, tmp_path), "--no-measure")
        assert by_dimension(result)["batch"]["verdict"] == verdict


@pytest.mark.parametrize(("name", "is_harmed"), [("mean", True), ("added mask", False)])
def test_each_command_measures_the_difference(tmp_path, name, is_harmed):
    path = save_case(name, tmp_path)
    (tmp_path / "log.csv").write_text("seq\n3\n9\n20\n")
    for words in (
        ["explain", path],
        ["gears", tmp_path / "log.csv", "--model", path],
        ["fix", path, "--dim=seq=16", "-o", tmp_path / "f.onnx"],
    ):
        [found] = tilescope(*words, "--dim=batch=1")["padding"]
        assert found["dimension"] == "seq"
        assert found["measured_error"] > 0.1 if is_harmed else found["measured_error"] < 1e-5


def test_a_size_that_depends_on_data_is_followed_and_measured(tmp_path):
    found = by_dimension(tilescope("fix", SPEECH, "--dim=tokens=9", "-o", tmp_path))
    frames = found["expand_frames_size"]
    assert (frames["verdict"], frames["nodes"]) == ("unsafe", ["decoder/mean"])
    assert frames["origin"] == "expand/frames" and frames["measured_error"] > 0.01
