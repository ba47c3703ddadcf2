"""`time` on the fake CANN, when a compile, a run or the connection fails."""

import json
import signal

import pytest
from fake_npu import CANN, LocalNpu, RemoteNpu, save_relu, wait_until

remotely = pytest.mark.parametrize("npu", [RemoteNpu], indirect=True)

REMEDIES = {
    **dict.fromkeys(["E10001", "E10002", "E10003"], "check the shapes"),
    **dict.fromkeys(["E10018", "E10035", "E10036", "E10037", "E10038", "E10039"], "gears"),
    **dict.fromkeys(["E16002", "E13010"], "opset"),
    "E10501": "operator package",
    "E19999": "log",
}


@pytest.fixture
def model(tmp_path):
    return save_relu(tmp_path / "m.onnx")


def test_each_error_gives_its_code_text_node_and_remedy(npu, model):
    for code, remedy in REMEDIES.items():
        npu.set(FAKE_ATC_FAIL=f"{code}:The node [y_node] is at fault.")
        [run] = npu.time(model, status=1)["runs"]
        assert (run["verdict"], run["error_code"], run["error_node"]) == ("failed", code, "y_node")
        text, _, advice = run["detail"].partition("Remedy:")
        assert "is at fault" in text and remedy in advice
    assert len(npu.stored()) == len(REMEDIES)


@pytest.mark.parametrize(("fault", "verdict"), [("hang", "timeout"), ("kill", "crashed")])
def test_a_compile_that_hangs_or_is_killed_costs_only_its_own_run(npu, model, fault, verdict):
    npu.time(model)
    npu.set(FAKE_ATC_FAIL=fault)
    result = npu.time(model, "--also-cut", "4,bfs", "--compile-timeout", "3", status=1)
    assert [run["verdict"] for run in result["runs"]] == ["ok", verdict]
    assert sorted(row[0] for row in npu.stored()) == sorted(["ok", "ok", verdict])


def test_ctrl_c_ends_the_compile_and_keeps_the_finished_runs(npu, model):
    npu.time(model)
    npu.set(FAKE_ATC_FAIL="hang")
    process = npu.start(model, "--also-cut", "4,bfs")
    wait_until(lambda: len(npu.compiles()) == 2)
    process.send_signal(signal.SIGINT)
    assert process.wait(20) == 130
    assert ("ok", None) in npu.stored()


@remotely
def test_a_compile_outlives_a_dropped_connection(npu, model, tmp_path):
    npu.set(FAKE_ATC_GATE=str(tmp_path / "gate"))
    process = npu.start(model)
    wait_until(npu.compiles)
    session = (tmp_path / "session").read_text()
    npu.drop_connection()
    wait_until(lambda: (tmp_path / "session").read_text() != session)
    (tmp_path / "gate").touch()
    assert json.loads(process.communicate(timeout=60)[0])["runs"][0]["verdict"] == "ok"
    assert len(npu.compiles()) == 1


@remotely
def test_the_compile_may_run_on_another_machine(npu, model, tmp_path):
    npu.set(FAKE_ATC_FAIL="E19999:The server must not compile.")
    npu.env |= npu.worker_environment({}) | {"XDG_CACHE_HOME": str(tmp_path / "client cache")}
    assert npu.time(model, "--compile-on", "local")["runs"][0]["verdict"] == "ok"


def test_a_fault_of_the_device_is_named(npu, model):
    npu.set(FAKE_CANN_FAIL="aclmdlExecute:507011")
    [run] = npu.time(model, status=1)["runs"]
    assert run["verdict"] != "ok" and "507011" in run["detail"]


@pytest.mark.parametrize("npu", [LocalNpu], indirect=True)
def test_with_no_atc_the_remedy_is_named(npu, model):
    npu.env["PATH"] = npu.env["PATH"].replace(f"{CANN}/bin:", "")
    assert "set_env.sh" in npu.time(model, status=2)["message"]
