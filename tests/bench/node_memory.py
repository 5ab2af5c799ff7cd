"""Two headless nodes play a best of three over loopback; prints the larger peak memory."""

import json
import os
import subprocess
import sys
import tempfile

LIMIT_MB = 50
# Linux counts ru_maxrss in KiB, and macOS in bytes.
RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def start(home: str, *command: str) -> "subprocess.Popen[str]":
    """Starts a node whose seat the search bot takes."""
    options = ["--bot", "search", "--listen", "/ip4/127.0.0.1/udp/0/quic-v1"]
    arguments = [sys.argv[1], "--home", home, "--json", *command, *options]
    return subprocess.Popen(arguments, stdout=subprocess.PIPE, text=True)


def peak_mb(node: "subprocess.Popen[str]") -> float:
    """Waits for a verified match, and gives the node's peak resident size."""
    _, status, usage = os.wait4(node.pid, 0)
    if status != 0:
        sys.exit("a node did not finish its match")
    return usage.ru_maxrss * RSS_UNIT / 1e6


def main() -> None:
    """Runs the match."""
    with tempfile.TemporaryDirectory() as homes:
        host = start(f"{homes}/host", "host", "--deck", "blood-pact", "--best-of", "3")
        assert host.stdout
        invite = json.loads(host.stdout.readline())["invite"]
        guest = start(f"{homes}/guest", "join", invite, "--deck", "unity")
        assert guest.stdout
        # Both are read at once, or a full pipe would stop one of them.
        drain = subprocess.Popen(["cat"], stdin=guest.stdout, stdout=subprocess.DEVNULL)
        host.stdout.read()
        drain.wait()
        peak = max(peak_mb(host), peak_mb(guest))
    mark = "ok" if peak < LIMIT_MB else "MISSED"
    print(
        f"{mark:6} a headless node's peak memory: {peak:.1f} MB (target: under {LIMIT_MB} MB)"
    )


if __name__ == "__main__":
    main()
