"""`time` on the CPU, through ONNX Runtime."""

import sqlite3

import onnx
import pytest
from support import SPEECH, normal, parse, tilescope


@pytest.fixture
def time(tmp_path):
    def run(*words, status=0):
        flags = ["--db", tmp_path / "runs.db", "--seconds", "0.1"]
        return tilescope("time", *words, *flags, status=status)

    return run


def save_product(path, seed=0):
    text = "(float[n,64] x) => (float[n,64] y) { y = MatMul(x, w) }"
    onnx.save(parse(text, w=normal(64, 64, seed=seed)), path)
    return path


def test_the_example_and_its_fixed_form_are_timed_stored_and_replayed(time, tmp_path):
    tilescope("fix", SPEECH, "--dim", "tokens=16", "-o", tmp_path / "static")
    result = time(SPEECH, tmp_path / "static", "--session", tmp_path / "work.json")
    assert [(run["verdict"], run["device"]) for run in result["runs"]] == [("ok", "cpu")] * 2
    assert len(result["comparisons"]) == 1
    with sqlite3.connect(tmp_path / "runs.db") as database:
        stored = database.execute("SELECT median_us FROM model_results").fetchall()
    assert stored == [(run["median_us"],) for run in result["runs"]]

    tilescope(
        "replay", tmp_path / "work.json", "--db", tmp_path / "again.db", "--max-slowdown", "1000"
    )
    with sqlite3.connect(tmp_path / "again.db") as database:
        assert database.execute("SELECT count(median_us) FROM model_results").fetchone()[0] >= 2


@pytest.mark.parametrize("flags", [["--sweep"], ["--static-ops-lower-limit", "6"]])
def test_thresholds_are_refused(time, flags):
    assert "NPU" in time(SPEECH, *flags, status=2)["message"]


def test_a_wrong_variant_has_no_time_and_no_rank(time, tmp_path):
    models = save_product(tmp_path / "a.onnx"), save_product(tmp_path / "b.onnx", seed=1)
    result = time(*models, "--dim", "n=4", status=1)
    assert [run["verdict"] for run in result["runs"]] == ["ok", "wrong_result"]
    assert "median_us" not in result["runs"][1] and not result["comparisons"]


def test_a_log_gives_the_mean_and_the_99th_percentile(time, tmp_path):
    (tmp_path / "log.csv").write_text("n\n" + "1\n" * 90 + "500\n" * 10)
    words = ["--request-log", tmp_path / "log.csv", "--gears", "n=2,512", "--gears", "n=2,4"]
    free, geared, small = time(save_product(tmp_path / "a.onnx"), *words)["runs"]
    assert free["p99_us"] > 0 and geared["mean_us"] > 0
    assert small["verdict"] == "unsupported" and "500" in small["detail"]
