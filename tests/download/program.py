"""Runs a built program as a player would, with no Rust on the path."""

import hashlib
import json
import os
import shutil
import subprocess
import threading
import urllib.request
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]

LOOPBACK = ["--listen", "/ip4/127.0.0.1/tcp/0"]
# In seconds, and long enough for a busy machine. It bounds a failure, and measures nothing.
PATIENCE = 300


def unpack(archive: Path, folder: Path) -> Path:
    """Checks the archive against its checksum, and gives the program in it."""
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    assert Path(f"{archive}.sha256").read_text().split() == [digest, archive.name]
    shutil.unpack_archive(archive, folder)
    (program,) = folder.glob("*/facedown*")
    return program


def without_rust() -> dict[str, str]:
    """The environment, less all that leads to a Rust toolchain."""
    kept = {
        name: it
        for name, it in os.environ.items()
        if not name.startswith(("CARGO", "RUST"))
    }
    folders = [it for it in os.get_exec_path() if not shutil.which("rustc", path=it)]
    return kept | {"PATH": os.pathsep.join(folders)}


class Process(subprocess.Popen[str]):
    """A running program."""

    def next(self, kind: str) -> Json:
        """Its next JSON line of this type, which must come."""
        assert self.stdout
        for line in self.stdout:
            found: Json = json.loads(line)
            if found["type"] == kind:
                return found
        raise AssertionError(
            f"no {kind} came from {self.args!r}: {self.communicate()[1]}"
        )


@dataclass
class Program:
    """A program, after the words of any launcher, and the folder that it runs in."""

    command: Sequence[str | Path]
    folder: Path

    @contextmanager
    def start(self, *arguments: str | Path) -> Iterator[Process]:
        """It is killed on leaving the block, or when patience runs out."""
        process = Process(
            [*self.command, *arguments],
            cwd=self.folder,
            env=without_rust(),
            encoding="utf-8",
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )
        limit = threading.Timer(PATIENCE, process.kill)
        limit.start()
        with process:
            try:
                yield process
            finally:
                limit.cancel()
                process.kill()

    def run(self, *arguments: str | Path, code: int = 0) -> list[Json]:
        """The JSON lines of a command, which must end with this exit code."""
        with self.start("--json", *arguments) as process:
            output, errors = process.communicate(timeout=PATIENCE)
        assert process.returncode == code, (
            arguments,
            process.returncode,
            output[-500:],
            errors,
        )
        return [json.loads(line) for line in output.splitlines()]


def fetch(url: str, method: str = "GET", body: Json | None = None) -> bytes:
    """The reply to a request as the page makes it."""
    headers = {
        "Origin": "/".join(url.split("/")[:3]),
        "Content-Type": "application/json",
    }
    data = None if body is None else json.dumps(body).encode()
    request = urllib.request.Request(url, data, headers, method=method)
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with direct.open(request, timeout=PATIENCE) as reply:
        return bytes(reply.read())
