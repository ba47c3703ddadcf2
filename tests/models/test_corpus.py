"""Real models, from the reference data beside the repository."""

import gzip
import json

import onnx
import pytest
from support import SHARED, count_types, fill_absent_weights, load_bare, tilescope

pytestmark = pytest.mark.skipif(not SHARED.exists(), reason="the reference data is absent")

FOLDERS = [SHARED / "corpus/onnx", SHARED / "oracle/shapes"]
MODELS = sorted(
    path for each in FOLDERS for end in ("", ".gz") for path in each.rglob(f"*.onnx{end}")
)


def first_binding(path):
    truth = path.with_name(path.name.replace(".onnx", ".truth.json"))
    if not truth.exists():
        return []
    dims = json.loads(gzip.decompress(truth.read_bytes()))["bindings"][0]["dims"]
    return [f"--dim={name}={size}" for name, size in dims.items()]


def passes_checker(model):
    try:
        onnx.checker.check_model(model, full_check=True)
    except (onnx.checker.ValidationError, onnx.shape_inference.InferenceError):
        return False
    return True


def fix_file(path, folder, *flags):
    result = tilescope("fix", path, "-o", folder, "--no-verify", *flags)
    pieces = [load_bare(folder / each["path"]) for each in result["pieces"]]
    if passes_checker(fill_absent_weights(load_bare(path), path.parent)):
        for piece in pieces:
            onnx.checker.check_model(fill_absent_weights(piece, folder), full_check=True)
    return result, pieces


@pytest.mark.parametrize("path", MODELS, ids=lambda path: path.name)
def test_the_result_passes_the_checker_wherever_the_original_does(tmp_path, path):
    fix_file(path, tmp_path)
    if binding := first_binding(path):
        assert fix_file(path, tmp_path, *binding)[0]["remaining"] == []


def test_silero_has_no_if(tmp_path):
    flags = ["--value=sr=16000", "--input-shape=input:1,576;state:2,1,128"]
    result, [piece] = fix_file(SHARED / "corpus/onnx/silero_vad.onnx.gz", tmp_path, *flags)
    assert "If" not in count_types(piece) and result["pieces"][0]["static_share"] == 1


@pytest.mark.parametrize("path", [each for each in MODELS if "rcnn" in each.name], ids=str)
def test_the_backbone_of_an_rcnn_is_static(tmp_path, path):
    [image] = load_bare(path).graph.input
    sizes = [dim.dim_value or 320 for dim in image.type.tensor_type.shape.dim]
    result, pieces = fix_file(path, tmp_path, f"--input-shape={image.name}:{str(sizes)[1:-1]}")
    first = result["pieces"][0]
    assert (first["runs_on"], first["static_share"], first["data_dimensions"]) == ("npu", 1, [])
    backbone = {node.name for node in load_bare(path).graph.node if node.op_type == "Conv"}
    backbone = {name for name in backbone if "backbone" in name}
    assert backbone and backbone <= {node.name for node in pieces[0].graph.node}
