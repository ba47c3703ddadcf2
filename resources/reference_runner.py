"""Calls a user's reference with NumPy arrays, and saves what it returns.

The one argument is a folder that has request.json, the script, and the bytes of each input.
"""

import inspect
import json
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from typing import Any

try:
    import numpy as np
except ImportError:
    sys.exit(f"{sys.executable} has no NumPy; install it, or set TILESCOPE_PYTHON")


def read_input(folder: Path, tensor: dict[str, Any]) -> Any:
    """NumPy has no bfloat16, so such a tensor comes as float32."""
    file = folder / f"{tensor['name']}.in"
    if tensor["dtype"] == "bfloat16":
        values = (np.fromfile(file, np.uint16).astype(np.uint32) << 16).view(np.float32)
    else:
        values = np.fromfile(file, tensor["dtype"])
    return values.reshape(tensor["shape"])


def call_by_name(function: Callable[..., Any], offered: dict[str, Any]) -> Any:
    arguments = {}
    for name, parameter in inspect.signature(function).parameters.items():
        if parameter.kind is parameter.VAR_KEYWORD:
            arguments.update(offered)
        elif name in offered:
            arguments[name] = offered[name]
        elif parameter.default is parameter.empty:
            sys.exit(f"it asks for '{name}', which is none of {', '.join(offered)}")
    return function(**arguments)


def name_results(results: Any, names: list[str]) -> dict[str, Any]:
    if isinstance(results, dict):
        return results
    if results is None:
        return {}
    if not isinstance(results, tuple) and not (isinstance(results, list) and len(names) > 1):
        results = [results]
    if len(results) != len(names):
        sys.exit(f"it returns {len(results)} values, but the outputs are {', '.join(names)}")
    return dict(zip(names, results))  # noqa: B905 (servers have Python 3.9)


def main() -> None:
    folder = Path(sys.argv[1])
    request = json.loads((folder / "request.json").read_text(encoding="utf-8"))
    script = request["script"]
    inputs = {tensor["name"]: read_input(folder, tensor) for tensor in request["inputs"]}
    try:
        names: dict[str, Any] = {"__name__": "reference"}
        exec(compile((folder / "script").read_bytes(), script, "exec"), names)
        if not callable(names.get(request["entry"])):
            sys.exit(f"{script} has no function {request['entry']}")
        offered = request["names"] | inputs
        results = name_results(call_by_name(names[request["entry"]], offered), request["outputs"])
    except Exception as problem:
        frames = traceback.extract_tb(problem.__traceback__)
        lines = [f"{script}:{frame.lineno}: " for frame in frames if frame.filename == script]
        sys.exit(f"{''.join(lines[-1:])}{type(problem).__name__}: {problem}")
    for name in request["needed"]:
        if name not in results:
            sys.exit(f"it returns nothing for {name}")
        values = np.asarray(results[name])
        plain = values.astype(np.float32) if values.dtype.kind == "V" else values
        np.save(folder / f"{name}.npy", plain, allow_pickle=False)


main()
