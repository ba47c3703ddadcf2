"""Splitting, caps, and what is handed over."""

import json
import subprocess
import sys

import numpy as np
import pytest
from support import normal, parse, run_in_order, tilescope


def predicting(narrow_first=True):
    """The frames need `side`, which is narrower than x, or else wider."""
    text = """(float[6, 8] given) => (float[n, 4] y) {
        x = MatMul(given, encoder)
        side = MatMul(x, bridge)
        sizes = Abs(x)
        longest = ReduceMax<keepdims = 0>(sizes)
        count = Cast<to = 7>(longest)
        frames = Range(none, count, one)
        real = Cast<to = 1>(frames)
        column = Unsqueeze(real, last)
        spread = Add(column, six)
        repeated = MatMul(spread, side)
        y = MatMul(repeated, decoder)
    }"""
    width = 2 if narrow_first else 32
    arrays = {"encoder": normal(8, 8), "bridge": normal(8, width), "decoder": normal(width, 4)}
    return parse(text, none=0, one=1, last=[-1], six=normal(6), **arrays)


@pytest.mark.parametrize(("is_narrow", "crossing"), [(True, "side"), (False, "x")])
def test_the_seam_has_the_fewest_bytes(fix, is_narrow, crossing):
    fixed = fix(predicting(is_narrow))
    assert fixed.places == ["npu", "host", "npu"] and fixed.is_static()
    assert set(fixed.json["pieces"][2]["inputs"]) == {crossing, "frames"}
    for scale in (0, 1, 9):
        fixed.check_same(given=normal(6, 8) * scale)


def test_the_size_becomes_a_dimension_that_can_be_bound(fix):
    piece = fix(predicting()).json["pieces"][2]
    assert piece["data_dimensions"] == ["frames_node_size"]
    assert "frames:-1" in piece["atc_command"] and "frames_node_size" in piece["atc_notes"][0]
    assert tilescope("partition", piece["path"], "--dim=frames_node_size=7")["static_share"] == 1


@pytest.mark.parametrize(
    ("node", "on_host"),
    [("spread_node", "spread"), ("longest_node", "count"), ("frames_node", "frames")],
)
def test_split_at_moves_the_seam(fix, node, on_host):
    fixed = fix(predicting(narrow_first=False), "--split-at", node)
    assert fixed.places == ["npu", "host", "npu"]
    assert on_host in {each.output[0] for each in fixed.models[1].graph.node}
    assert any(node.removesuffix("_node") in each["outputs"] for each in fixed.json["pieces"])
    fixed.check_same(given=normal(6, 8))


def test_a_static_model_can_be_split_too(fix):
    fixed = fix(
        parse("(float[4] x) => (float[4] y) { a = Exp(x)  y = Add(a, x) }"), "--split-at=a_node"
    )
    assert fixed.places == ["npu", "npu"]
    fixed.check_same(x=normal(4))


DETECTOR = """(float[1, 9, 8] x) => (float[n, 4] y) {
    boxes = MatMul(x, to_boxes)
    logits = MatMul(x, to_scores)
    scores = Transpose<perm = [0, 2, 1]>(logits)
    kept = NonMaxSuppression(boxes, scores, most, overlap, least)
    rows = Gather<axis = 1>(kept, third)
    all = Squeeze(boxes, first)
    y = Gather(all, rows)
}"""


def detector():
    arrays = {"to_boxes": normal(8, 4), "to_scores": normal(8, 1), "third": 2, "first": [0]}
    return parse(DETECTOR, most=[9], overlap=[0.5], least=[0.0], **arrays)


def test_post_processing_is_cut_off(fix):
    fixed = fix(detector())
    assert fixed.places == ["npu", "host"] and fixed.is_static()
    assert fixed.json["pieces"][1]["atc_command"] is None and fixed.json["npu_flops_share"] == 1
    fixed.check_same(x=normal(1, 9, 8))


def test_a_size_of_an_earlier_piece_is_not_passed_as_data(fix):
    text = """(float[n, 4] x) => (float[k, n] y) {
        size = Shape<end = 1>(x)
        found = NonZero(x)
        real = Cast<to = 1>(found)
        turned = Transpose(real)
        column = MatMul(turned, weights)
        sizes = Concat<axis = 0>(one, size)
        y = Expand(column, sizes)
    }"""
    fixed = fix(parse(text, weights=normal(2, 1), one=[1]))
    assert fixed.places == ["host", "npu"]
    cut = tilescope("partition", fixed.paths[1], "--dim=n=3", "--dim=found_node_size=5")
    assert cut["static_share"] == 1
    fixed.check_same(x=normal(3, 4))


def test_a_sequence_never_crosses_a_seam(fix):
    text = """(float[6] x, int64[2] sizes) => (float[a] y) {
        grown = Exp(x)
        parts = SplitToSequence(grown, sizes)
        y = SequenceAt(parts, none)
    }"""
    fixed = fix(parse(text, none=0))
    fixed.check_same(x=normal(6), sizes=np.array([2, 4]))


CAPPED = {
    "Range": "most = ReduceMax<keepdims = 0>(x)  y = Range(half, most, half)",
    "NonZero": "big = Greater(x, half)  y = NonZero(big)",
    "Compress": "list = Reshape(x, flat)  big = Greater(list, half)  y = Compress(x, big)",
    "TopK": """list = Reshape(x, flat)  most = ReduceMax(list)  k = Cast<to = 7>(most)
               y, places = TopK(list, k)""",
    "Unique": "whole = Round(x)  y = Unique(whole)",
}


@pytest.mark.parametrize("kind", CAPPED)
def test_a_cap_pads_and_gives_the_true_size(fix, kind):
    result = "int64[2, n]" if kind == "NonZero" else "float[n]"
    model = parse(f"(float[4, 4] x) => ({result} y) {{ {CAPPED[kind]} }}", half=0.5, flat=[-1])
    fixed = fix(model, "--cap=y_node=12")
    assert [each["exact"] for each in fixed.json["rewrites"] if each["kind"] == "cap"] == [False]
    assert kind == "Unique" or (fixed.places == ["npu"] and fixed.is_static())
    inputs = {"x": normal(4, 4) * 2}
    expected, actual = run_in_order([fixed.original], inputs), run_in_order(fixed.paths, inputs)
    size = expected["y"].shape[-1]
    assert 0 < size < 12 == actual["y"].shape[-1] and actual["y_node_size"] == size
    np.testing.assert_array_equal(actual["y"][..., :size], expected["y"])


def test_a_cap_that_is_too_small_or_unsafe_is_a_difference(fix):
    text = """(float[8] x) => (float[n] y) {
        sizes = Abs(x)  sum = ReduceSum<keepdims = 0>(sizes)  frames = Range(zero, sum, one)
        mean = ReduceMean(frames)  y = Sub(frames, mean)
    }"""
    fixed = fix(parse(text, zero=0.0, one=1.0), "--cap=frames_node=99", verifies=True, status=1)
    assert fixed.json["verification"]["tensor"] == "mean"
    [padding] = fixed.json["padding"]
    assert (padding["verdict"], padding["nodes"]) == ("unsafe", ["mean_node"])
    assert padding["measured_error"] > 1
    assert fix(predicting(), "--cap=frames_node=99", verifies=True).is_static()
    short = fix(predicting(), "--cap=frames_node=1", verifies=True, status=1)
    assert short.json["verification"]["verdict"] == "different"


def test_the_manifest_and_the_script_run_the_model(fix, tmp_path):
    fixed = fix(predicting())
    manifest = json.loads((tmp_path / "out/pieces.json").read_text())
    assert (manifest["inputs"], manifest["outputs"]) == (["given"], ["y"])
    flows = {each["name"]: each["from"] for each in manifest["pieces"][2]["inputs"]}
    assert flows == {"side": "model_1_npu.onnx", "frames": "model_2_host.onnx"}
    np.save(tmp_path / "in.npy", normal(6, 8))
    script = [sys.executable, "out/run_pieces.py", "y.npz", "given=in.npy"]
    subprocess.run(script, cwd=tmp_path, check=True)
    expected = run_in_order([fixed.original], {"given": normal(6, 8)})["y"]
    np.testing.assert_allclose(np.load(tmp_path / "y.npz")["y"], expected, 1e-4, 1e-4)
