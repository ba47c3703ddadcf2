"""`time` on the fake CANN: each kind of model, the variants, and what is learnt from a compile."""

import json
from pathlib import Path

import pytest
from fake_npu import LocalNpu, save_relu
from support import tilescope

locally = pytest.mark.parametrize("npu", [LocalNpu], indirect=True)


def verdicts_of(result):
    return [run["verdict"] for run in result["runs"]]


def save_compiled(path, dims, gear_flag="", gears=()):
    inputs = [{"name": "x", "dims": dims}]
    model = {"inputs": inputs, "gear_flag": gear_flag, "gears": gears, "offset": 0}
    path.write_text(json.dumps(model))
    return path


def test_a_static_model_is_checked_but_a_mock_is_never_timed(npu, tmp_path):
    [run] = npu.time(save_relu(tmp_path / "m.onnx"))["runs"]
    assert (run["verdict"], run["device"]) == ("ok", npu.device)
    assert "median_us" not in run
    assert npu.stored() == [("ok", None)]
    assert "--soc_version=Ascend910B1" in npu.compiles()[0]["flags"]


def test_range_and_geared_models_run_at_the_sizes_of_a_log(npu, tmp_path):
    (tmp_path / "log.csv").write_text("n\n3\n5\n5\n12\n")
    model = save_relu(tmp_path / "m.onnx", "n,16")
    result = npu.time(model, "--gears", "n=4,16", "--request-log", tmp_path / "log.csv")
    assert verdicts_of(result) == ["ok", "ok"]
    ranged, geared = (each["flags"] for each in npu.compiles())
    assert "--input_shape=x:-1,16" in ranged
    assert {"--dynamic_dims=4;16", "--input_format=ND"} <= set(geared)


def test_a_compiled_model_of_each_kind_is_run_as_it_is(npu, tmp_path):
    compiled = [
        save_compiled(tmp_path / "static.om", [2, 3, 8, 8]),
        save_compiled(tmp_path / "range.om", [-1, 3, -1, -1]),
        save_compiled(tmp_path / "batch.om", [-1, 3, 8, 8], "dynamic_batch_size", [[2], [4]]),
        save_compiled(tmp_path / "hw.om", [2, 3, -1, -1], "dynamic_image_size", [[8, 8], [9, 9]]),
        save_compiled(tmp_path / "any.om", [-1, 3, -1, 8], "dynamic_dims", [[2, 8], [4, 9]]),
    ]
    assert verdicts_of(npu.time(*compiled)) == ["ok"] * 5
    assert not npu.compiles()


def test_a_compile_is_cached_by_model_flags_chip_and_version(npu, tmp_path):
    model = save_relu(tmp_path / "m.onnx")
    for compiles, flags, settings in [
        (1, [], {}),
        (1, [], {}),
        (2, ["--precision-mode", "origin"], {}),
        (3, [], {"FAKE_CANN_SOC": "Ascend910B4"}),
    ]:
        npu.set(**settings)
        npu.time(model, *flags)
        assert len(npu.compiles()) == compiles
    npu.time(save_relu(model, length=2))
    assert len(npu.compiles()) == 4


@pytest.mark.parametrize("name", ["a b.om.onnx", 'it\'s "$(id)";.onnx', "-x.onnx"])
def test_a_name_stays_text(npu, tmp_path, name):
    (tmp_path / "the models.om").mkdir()
    [run] = npu.time(save_relu(tmp_path / "the models.om" / name, "n,4"))["runs"]
    assert run["verdict"] == "ok"
    assert Path(name).stem in run["variant"]


@locally
def test_a_sweep_takes_the_distinct_cuts_and_needs_the_flag_of_9_2(npu, tmp_path):
    model = save_relu(tmp_path / "m.onnx", length=6)
    old = npu.time(model, "--sweep")
    assert verdicts_of(old) == ["ok", "unsupported"]
    assert "9.2" in old["runs"][1]["detail"]
    npu.set(FAKE_CANN_VERSION="9.2.0")
    new = npu.time(model, "--sweep")
    assert verdicts_of(new) == ["ok", "ok"]
    assert [run["cut"]["dynamic_nodes"] for run in new["runs"]] == [0, 6]


@locally
def test_a_wrong_output_never_passes(npu, tmp_path):
    npu.set(FAKE_ATC_WRONG="topo_sorting_mode")
    words = [save_relu(tmp_path / "m.onnx"), "--also-cut", "4,bfs"]
    assert verdicts_of(npu.time(*words, status=1)) == ["ok", "wrong_result"]
    assert verdicts_of(npu.time(*words, "--tolerance", "100")) == ["ok", "ok"]


def test_the_dump_shows_where_the_estimate_was_off(npu, tmp_path):
    npu.set(FAKE_ATC_CUT="--force-dynamic y_node")
    [cut] = npu.time(save_relu(tmp_path / "m.onnx", length=6))["cuts"]
    assert cut["dynamic_in_ge"] == ["y_node"]
    assert (cut["estimated"]["dynamic_nodes"], cut["exact"]["dynamic_nodes"]) == (0, 1)
    assert tilescope("partition", cut["dump"])["fidelity"] == "exact"


def test_a_profile_is_joined_to_the_graph(npu, tmp_path):
    [profile] = npu.time(save_relu(tmp_path / "m.onnx"), "--take-profile")["profiles"]
    assert "y_node" in Path(profile["path"]).read_text()
    assert profile["unmatched"] == []
    assert [each["time_us"] for each in profile["clusters"]] == [profile["time_sum_us"]]


@locally
def test_the_pieces_that_fix_wrote_are_compiled(npu, tmp_path):
    model = save_relu(tmp_path / "m.onnx", "n,16")
    tilescope("fix", model, "--dim", "n=4", "--no-verify", "-o", tmp_path / "static")
    assert verdicts_of(npu.time(model, tmp_path / "static")) == ["ok", "ok"]
