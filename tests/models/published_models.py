"""Published models with their weights. They are downloaded, so only `.ci/extended` runs this."""

import shutil
import urllib.request

import numpy as np
import pytest
from support import ROOT, run_in_order, tilescope

FILES = {
    "piper": "rhasspy/piper-voices/resolve/main/en/en_US/ljspeech/medium/"
    "en_US-ljspeech-medium.onnx",
    "kokoro": "onnx-community/Kokoro-82M-v1.0-ONNX/resolve/main/onnx/model.onnx",
    "minilm": "Xenova/all-MiniLM-L6-v2/resolve/main/onnx/model.onnx",
    "minilm_int8": "Xenova/all-MiniLM-L6-v2/resolve/main/onnx/model_quantized.onnx",
}
IDS = np.random.default_rng(0).integers(1, 100, (1, 40))
STYLE = np.random.default_rng(0).normal(0, 0.1, (1, 256)).astype(np.float32)
BINDINGS = {
    "piper": ["--dim=batch_size=1", "--dim=phonemes=40"],
    "kokoro": ["--dim=sequence_length=40"],
    "minilm": ["--dim=batch_size=1", "--dim=sequence_length=40"],
}
INPUTS = {
    "piper": {"input": IDS, "input_lengths": np.array([40]), "scales": np.float32([0.667, 1, 0.8])},
    "kokoro": {"input_ids": IDS, "style": STYLE, "speed": np.float32([1])},
    "minilm": {"input_ids": IDS, "attention_mask": IDS * 0 + 1, "token_type_ids": IDS * 0},
}


def download(name):
    path = ROOT / f"build/models/{name}.onnx"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(urllib.request.urlretrieve(f"https://huggingface.co/{FILES[name]}")[0], path)
    return path


def fix_published(name, folder, *flags, status=0):
    for key, values in INPUTS[name].items():
        np.save(folder / f"{key}.npy", values)
    files = [f"--input={key}={folder}/{key}.npy" for key in INPUTS[name]]
    return tilescope(
        "fix", download(name), "-o", folder, *BINDINGS[name], *files, *flags, status=status
    )


@pytest.mark.parametrize("name", BINDINGS)
def test_it_comes_out_static_and_the_same(tmp_path, name):
    result = fix_published(name, tmp_path)
    assert result["verification"]["verdict"] == "same"
    assert result["npu_flops_share"] >= 0.95 and result["remaining"] == []
    tensors = run_in_order([piece["path"] for piece in result["pieces"]], INPUTS[name])
    for piece in result["pieces"]:
        shapes = ";".join(f"{key}:{list(tensors[key].shape)}" for key in piece["inputs"])
        cut = tilescope("partition", piece["path"], f"--input-shape={shapes}")
        assert piece["runs_on"] == "host" or cut["static_share"] == piece["static_share"] == 1


def test_capping_kokoro_is_unsafe(tmp_path):
    result = fix_published("kokoro", tmp_path, "--cap=/encoder/Range=400", status=1)
    [found] = [each for each in result["padding"] if each["origin"] == "/encoder/Range"]
    assert found["verdict"] == "unsafe" and found["measured_error"] > 0.1


@pytest.mark.parametrize(("name", "verdict"), [("minilm", "masked"), ("minilm_int8", "unsafe")])
def test_only_the_float_minilm_is_protected_by_its_mask(name, verdict):
    [found] = tilescope("explain", download(name), "--dim=batch_size=1")["padding"]
    assert found["verdict"] == verdict
    assert (found["measured_error"] < 1e-5) == (verdict == "masked")
