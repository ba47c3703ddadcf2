"""An NPU that is the fake CANN, on this machine or behind a real sshd on loopback."""

import json
import os
import shlex
import signal
import socket
import sqlite3
import subprocess
import time
from pathlib import Path

import onnx
import pytest
from support import PROGRAM, parse, tilescope

PROGRAMS = Path(PROGRAM).parent
CANN = PROGRAMS.parent / "fake_cann"
SSHD = Path("/usr/sbin/sshd")


def wait_until(holds, seconds=60):
    limit = time.monotonic() + seconds
    while not holds():
        assert time.monotonic() < limit
        time.sleep(0.02)


def processes_with(mark):
    """Those whose environment has this text."""
    found = []
    for folder in Path("/proc").glob("[0-9]*"):
        try:
            if mark.encode() in (folder / "environ").read_bytes():
                found.append(int(folder.name))
        except OSError:
            continue
    return found


def save_relu(path, shape="8,16", length=1):
    """The only function that the fake can compute, as a chain of nodes."""
    names = ["x", *(f"t{step}" for step in range(1, length)), "y"]
    nodes = " ".join(f"{new} = Relu({old})" for old, new in zip(names, names[1:], strict=False))
    onnx.save(parse(f"(float[{shape}] x) => (float[{shape}] y) {{ {nodes} }}"), path)
    return path


class LocalNpu:
    device = "ascend:0"

    def __init__(self, folder):
        self.folder = folder
        self.cache = folder / "worker.om cache"
        self.env = os.environ | {"XDG_CONFIG_HOME": str(folder / "config")}
        self.env["TILESCOPE_TEST_MARK"] = str(folder)
        self.set()

    def worker_environment(self, settings):
        return settings | {
            "PATH": f"{CANN}/bin:{PROGRAMS}:{os.environ['PATH']}",
            "ASCEND_HOME_PATH": str(CANN),
            "NPU_COLLECT_PATH": "/nowhere",
            "XDG_CACHE_HOME": str(self.cache),
            "FAKE_ATC_LOG": str(self.folder / "compiles"),
            "TILESCOPE": PROGRAM,
            "TILESCOPE_TEST_MARK": str(self.folder),
        }

    def set(self, **settings):
        self.env = {name: text for name, text in self.env.items() if not name.startswith("FAKE_")}
        self.env |= self.worker_environment(settings)

    def words(self, *words):
        return ["time", "--device", self.device, "--db", self.folder / "runs.db", *words]

    def time(self, *words, status=0):
        return tilescope(*self.words(*words), status=status, env=self.env)

    def start(self, *words):
        command = [PROGRAM, *map(str, self.words(*words)), "--json"]
        return subprocess.Popen(command, env=self.env, stdout=subprocess.PIPE, text=True)

    def compiles(self):
        log = self.folder / "compiles"
        return [json.loads(line) for line in log.read_text().splitlines()] if log.exists() else []

    def stored(self):
        with sqlite3.connect(self.folder / "runs.db") as database:
            return database.execute("SELECT verdict, median_us FROM model_results").fetchall()

    def check_nothing_is_left(self):
        wait_until(lambda: not processes_with(f"TILESCOPE_TEST_MARK={self.folder}\0"), 10)
        left = [*self.cache.rglob("*.job"), *self.cache.rglob(".*")]
        assert not left + [*self.folder.rglob("fusion_result.json")]

    def close(self):
        pass


class RemoteNpu(LocalNpu):
    device = "ssh://server/ascend:0"

    def __init__(self, folder):
        if not SSHD.exists():
            pytest.skip("sshd is not installed")
        super().__init__(folder)
        # As root, sshd insists on this folder.
        if os.getuid() == 0:
            Path("/run/sshd").mkdir(exist_ok=True)
        for key in ("host", "user"):
            subprocess.run(
                ["ssh-keygen", "-qt", "ed25519", "-N", "", "-f", folder / key], check=True
            )
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        (folder / "sshd_config").write_text(
            f"ListenAddress 127.0.0.1:{port}\nHostKey {folder}/host\nPidFile none\nStrictModes no\n"
            f"AuthorizedKeysFile {folder}/user.pub\nSetEnv XDG_CONFIG_HOME={folder}/server\n"
        )
        (folder / "ssh_config").write_text(
            f"Host server\nHostName 127.0.0.1\nPort {port}\nIdentityFile {folder}/user\n"
            f"IdentitiesOnly yes\nIdentityAgent none\nUserKnownHostsFile {folder}/known\n"
            "StrictHostKeyChecking no\nBatchMode yes\nLogLevel ERROR\n"
        )
        self.env["TILESCOPE_SSH"] = f"ssh -F {folder}/ssh_config"
        self.env["XDG_CACHE_HOME"] = str(folder / "client cache")
        log = folder / "sshd.log"
        self.server = subprocess.Popen([SSHD, "-D", "-E", log, "-f", folder / "sshd_config"])
        wait_until(lambda: log.exists() and "listening" in log.read_text())

    def set(self, **settings):
        script = self.folder / "server/tilescope/worker.sh"
        script.parent.mkdir(parents=True, exist_ok=True)
        pairs = [f"{name}={text}" for name, text in self.worker_environment(settings).items()]
        script.write_text(f"echo $PPID >{self.folder}/session\nexport {shlex.join(pairs)}\n")

    def drop_connection(self):
        os.kill(int((self.folder / "session").read_text()), signal.SIGKILL)

    def close(self):
        self.server.terminate()
        self.server.wait()
