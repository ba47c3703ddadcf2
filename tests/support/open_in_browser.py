"""Opens a page in Chromium. Prints its text, and a PROBLEM line for each message and request."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any


def messages(pipe: int) -> Iterator[Any]:
    pending = b""
    while chunk := os.read(pipe, 1 << 16):
        *whole, pending = (pending + chunk).split(b"\0")
        yield from map(json.loads, whole)


def inspect(url: str, commands: int, replies: Iterator[Any]) -> None:
    session: dict[str, str] = {}
    seen: list[Any] = []

    def wait_for(key: str, value: object) -> Any:
        while not (found := [message for message in seen if message.get(key) == value]):
            seen.append(next(replies))
        return found[0]

    def call(method: str, **parameters: object) -> Any:
        number = len(seen)
        request = {"id": number, "method": method, "params": parameters} | session
        os.write(commands, json.dumps(request).encode() + b"\0")
        return wait_for("id", number)["result"]

    target = call("Target.createTarget", url="about:blank")
    session |= call("Target.attachToTarget", flatten=True, **target)
    for domain in ("Page", "Log", "Runtime", "Network"):
        call(f"{domain}.enable")
    call("Page.navigate", url=url)
    text = "new Promise(done => { const look = () => document.readyState == 'complete' "
    text += "? done(document.body.innerText) : setTimeout(look, 20); look() })"
    print(call("Runtime.evaluate", expression=text, awaitPromise=True)["result"]["value"])
    complaints = ("Log.entryAdded", "Runtime.consoleAPICalled", "Runtime.exceptionThrown")
    for message in seen:
        method, details = message.get("method"), message.get("params")
        if method in complaints:
            print("PROBLEM console", details)
        if method == "Network.requestWillBeSent" and details["request"]["url"] != url:
            print("PROBLEM request", details["request"]["url"])


def main() -> None:
    # Chromium's debugging pipe is its descriptors 3 and 4.
    script = 'exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1'
    flags = ["--headless", "--no-sandbox", "--disable-gpu", "--remote-debugging-pipe"]
    flags += ["--disable-background-networking", "--host-resolver-rules=MAP * ~NOTFOUND"]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        command = ["sh", "-c", script, "sh", *flags, f"--user-data-dir={profile}"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as browser:
            assert browser.stdin and browser.stdout
            try:
                url = Path(sys.argv[1]).resolve().as_uri()
                inspect(url, browser.stdin.fileno(), messages(browser.stdout.fileno()))
            finally:
                browser.terminate()


if __name__ == "__main__":
    main()
