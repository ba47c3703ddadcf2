"""What survives in the file, where the weights go, and what a failure leaves."""

import gzip
import json
import os
import resource
import subprocess
from pathlib import Path

import numpy as np
import onnx
import pytest
from onnx import helper
from support import PROGRAM, ROOT, SPEECH, normal, parse, run_in_order, tilescope

# Field 999, which no release of ONNX has, with 2,000 bytes.
UNKNOWN_FIELD = b"\xba\x3e\xd0\x0f" + b"?" * 2000


def layer():
    text = (
        "(float[n, 64] x) => (float[n, 64] y) { a = MatMul(x, w)  b = Identity(a)  y = Add(b, c) }"
    )
    return parse(text, w=normal(64, 64), c=normal(64))


def save_with_external_weights(folder):
    onnx.save(
        layer(), folder / "m.onnx", save_as_external_data=True, location="w.bin", size_threshold=0
    )
    return folder / "m.onnx"


def check_layer(path):
    x = normal(2, 64)
    y = run_in_order([path], {"x": x})["y"]
    np.testing.assert_allclose(y, x @ normal(64, 64) + normal(64), atol=1e-4)


def test_names_metadata_and_unknown_fields_survive(fix):
    model = layer()
    helper.set_model_props(model, {"licence": "none"})
    model.doc_string, model.graph.node[0].doc_string = "about the model", "about a node"
    for part in (model, model.graph, model.graph.node[0], model.graph.initializer[0]):
        part.MergeFromString(UNKNOWN_FIELD)
    [result] = fix(model, "--dim=n=2").models
    assert result.SerializeToString().count(UNKNOWN_FIELD) == 4
    assert (result.doc_string, result.metadata_props) == (model.doc_string, model.metadata_props)
    assert result.graph.node[0] == model.graph.node[0]
    assert list(result.graph.initializer) == list(model.graph.initializer)


def test_weights_in_any_field_or_node_survive(fix):
    model = layer()
    weights = helper.make_tensor("w", onnx.TensorProto.FLOAT, [64, 64], normal(64, 64))
    del model.graph.initializer[0]
    model.graph.node.insert(0, helper.make_node("Constant", [], ["w"], value=weights))
    check_layer(fix(model).paths[0])


def test_external_weights_go_beside_the_result(tmp_path):
    result = tilescope("fix", save_with_external_weights(tmp_path), "-o", tmp_path / "a/b")
    assert result["verification"]["verdict"] == "same"
    (tmp_path / "w.bin").unlink()
    check_layer(tmp_path / "a/b/m_static.onnx")


def test_a_gzipped_model_finds_its_weights(tmp_path):
    packed = tmp_path / "m.onnx.gz"
    packed.write_bytes(gzip.compress(save_with_external_weights(tmp_path).read_bytes()))
    assert tilescope("fix", packed, "-o", tmp_path / "f.onnx")["verification"]["verdict"] == "same"
    check_layer(tmp_path / "f.onnx")


def test_absent_weights_are_referred_to_as_before(tmp_path):
    path = save_with_external_weights(tmp_path)
    (tmp_path / "w.bin").rename(tmp_path / "away")
    verification = tilescope("fix", path, "--dim=n=2", "-o", tmp_path / "out")["verification"]
    assert verification["verdict"] == "not_verified" and "put w.bin" in verification["description"]
    (tmp_path / "away").rename(tmp_path / "out/w.bin")
    check_layer(tmp_path / "out/m_static.onnx")


def test_weights_far_into_a_file_are_never_held(tmp_path):
    """A sparse file stands in for a model of over 2 GiB, of which 256 MiB are copied."""
    model = parse("(int64[2] ids) => (float[2, 1024] y) { y = Gather(w, ids) }")
    table = model.graph.initializer.add(name="w", data_type=1, dims=[1 << 16, 1024], raw_data=b"")
    onnx.external_data_helper.set_external_data(table, "w.bin", 3 << 30, 1 << 28)
    table.ClearField("raw_data")
    (tmp_path / "m.onnx").write_bytes(model.SerializeToString())
    with open(tmp_path / "w.bin", "wb") as file:
        file.seek((3 << 30) + (1 << 28) - 4096)
        file.write(normal(1024).tobytes())
    # AddressSanitizer maps terabytes as it starts.
    limit = "" if b"__asan_init" in Path(PROGRAM).read_bytes() else "ulimit -d 150000;"
    limited = f"{limit} exec {PROGRAM} fix m.onnx -o f.onnx --no-verify"
    subprocess.run(["sh", "-c", limited], cwd=tmp_path, check=True, capture_output=True)
    y = run_in_order([tmp_path / "f.onnx"], {"ids": np.array([0, -1])})["y"]
    np.testing.assert_array_equal(y, [np.zeros(1024), normal(1024)])
    (tmp_path / "f.onnx.data").unlink()


@pytest.mark.parametrize(
    ("location", "cause"), [("../w.bin", "outside the model's folder"), ("short.bin", "truncated")]
)
def test_weights_that_are_not_where_they_may_be_are_refused(tmp_path, location, cause):
    model = onnx.load(save_with_external_weights(tmp_path), load_external_data=False)
    model.graph.initializer[0].external_data[0].value = location
    (tmp_path / "m.onnx").write_bytes(model.SerializeToString())
    (tmp_path / "short.bin").write_bytes(b"1234")
    assert cause in tilescope("fix", tmp_path / "m.onnx", "-o", tmp_path / "o", status=2)["message"]


def test_no_piece_replaces_the_model_or_its_weights(tmp_path):
    path = save_with_external_weights(tmp_path)
    before = {file: file.read_bytes() for file in tmp_path.iterdir()}
    for name, target in [("m_static.onnx", path), ("m_static.onnx.data", tmp_path / "w.bin")]:
        (tmp_path / name).symlink_to(target)
        assert "overwrite" in tilescope("fix", path, "-o", tmp_path, status=2)["message"]
        (tmp_path / name).unlink()
    assert {file: file.read_bytes() for file in tmp_path.iterdir()} == before


def test_a_failure_leaves_no_file_and_keeps_the_old_one(tmp_path):
    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20_000, 20_000))

    (tmp_path / "speech_1_npu.onnx").write_text("old")
    words = ["sh", "-c", 'trap "" XFSZ; exec "$@"', "sh", PROGRAM, "fix", SPEECH, "-o", tmp_path]
    done = subprocess.run(words, capture_output=True, preexec_fn=fill_the_disk)
    assert done.returncode == 2
    assert "3 pieces" in tilescope("fix", SPEECH, "-o", tmp_path / "one.onnx", status=2)["message"]
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_without_onnx_runtime_it_writes_and_says_how_to_verify(tmp_path):
    result = tilescope(
        "fix", SPEECH, "-o", tmp_path, env=os.environ | {"TILESCOPE_PYTHON": "false"}
    )
    assert result["verification"]["verdict"] == "not_verified"
    assert "pip install" in result["verification"]["description"]
    assert all(os.path.exists(piece["path"]) for piece in result["pieces"])


def test_a_users_input_is_used_and_checked(tmp_path):
    """Only that input has a shape that the model can take."""
    text = "(float[77] x, int64[2] sizes) => (float[a, b] y) { r = Relu(x)  y = Reshape(r, sizes) }"
    model = parse(text)
    onnx.save(model, tmp_path / "m.onnx")
    words = ["fix", tmp_path / "m.onnx", "-o", tmp_path / "out"]
    assert "--input" in tilescope(*words)["verification"]["description"]
    words.append(f"--input=sizes={tmp_path}/s.npy")
    np.save(tmp_path / "s.npy", np.array([7, 11], np.int32))
    assert tilescope(*words)["verification"]["verdict"] == "same"
    for bad, cause in [(np.array([77]), "its shape is [1]"), (np.ones(2), "it holds float64")]:
        np.save(tmp_path / "s.npy", bad)
        assert cause in tilescope(*words, status=2)["message"]


def test_a_dump_is_refused(tmp_path):
    dump = ROOT / "tests/fixtures/session_v1_graph.txt"
    assert "only an ONNX model" in tilescope("fix", dump, "-o", tmp_path, status=2)["message"]


def test_a_session_records_the_rewrites_and_replay_repeats_them(tmp_path):
    model, session = onnx.load(SPEECH), tmp_path / "s.json"
    onnx.save(model, tmp_path / "m.onnx")
    flags = ["--dim=tokens=8", "--value=pace=1", "--split-at=expand/weights", "--session", session]
    first = tilescope("fix", tmp_path / "m.onnx", *flags)
    assert json.loads(session.read_text())["fix"]["rewrites"]["mask_to_where"] == 2
    assert tilescope("fix", session)["pieces"] == first["pieces"]
    tilescope("partition", session, "--dim=tokens=5", "--session", session)
    assert tilescope("replay", session)["ok"]

    next(node for node in model.graph.node if node.op_type == "Relu").op_type = "Tanh"
    onnx.save(model, tmp_path / "m.onnx")
    [failure] = tilescope("replay", session, status=1)["failures"]
    assert "the static model has changed" in failure
