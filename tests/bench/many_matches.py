"""Times the commands and the lobby in a home with 2,000 matches; prints a line for each."""

import json
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections.abc import Callable
from functools import partial
from pathlib import Path

STORED = 2000
# Playing them all would take long. The others are copies, each of which is read on its own.
PLAYED = 40
RUNS = 11
LIMIT_MS = 100
LOOPBACK = ["--listen", "/ip4/127.0.0.1/tcp/0"]
BOT = ["--bot", "greedy", *LOOPBACK]


def start(home: Path, *command: str) -> "subprocess.Popen[str]":
    """Starts a command whose JSON lines can be read."""
    arguments = [sys.argv[1], "--home", str(home), "--json", *command]
    return subprocess.Popen(
        arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    )


def run(home: Path, *command: str) -> bytes:
    """Runs a command to its end, and gives what it printed."""
    arguments = [sys.argv[1], "--home", str(home), *command]
    return subprocess.run(arguments, capture_output=True, check=True).stdout


def fetch(url: str) -> bytes:
    """Asks the lobby's server, past any proxy."""
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    return bytes(direct.open(url).read())


def fill(home: Path) -> str:
    """Stores the matches, and gives an invite that this home has accepted."""
    invite = ""
    for number in range(PLAYED):
        opponent = home.with_name(f"opponent-{number % 10}")
        host = start(opponent, "host", "--deck", "unity", *BOT)
        assert host.stdout
        invite = json.loads(host.stdout.readline())["invite"]
        drain = subprocess.Popen(["cat"], stdin=host.stdout, stdout=subprocess.DEVNULL)
        run(home, "join", invite, "--deck", "blood-pact", *BOT)
        host.wait()
        drain.wait()
    logs = sorted((home / "matches").glob("*.fdlog"))
    for number in range(STORED - PLAYED):
        log = logs[number % PLAYED]
        for file in [
            log.with_suffix(end) for end in (".fdlog", ".secrets", ".json", ".lock")
        ]:
            shutil.copy(file, file.with_stem(f"{file.stem}-{number}"))
    return invite


def timed(work: Callable[[], bytes]) -> tuple[float, int]:
    """Milliseconds by the clock, and the bytes that came back."""
    began = time.perf_counter()
    size = len(work())
    return (time.perf_counter() - began) * 1000, size


def report(title: str, work: Callable[[], bytes], has_target: bool = True) -> None:
    """Prints the median of several runs."""
    runs = [timed(work) for _ in range(RUNS)]
    median = statistics.median(ms for ms, _ in runs)
    mark = ("ok" if median < LIMIT_MS else "MISSED") if has_target else ""
    target = f" (target: under {LIMIT_MS} ms)" if has_target else ""
    print(f"{mark:6} {title}: {median:.0f} ms, {runs[0][1] / 1000:.0f} KB{target}")


def main() -> None:
    """Fills a home and times it."""
    with tempfile.TemporaryDirectory() as homes:
        home = Path(homes) / "player"
        invite = fill(home)
        first_ms, _ = timed(lambda: run(home, "matches"))
        print(f"       {STORED} matches, the first listing: {first_ms:.0f} ms")
        for flags in ["--page 1", "--totals", "--all", "--json"]:
            report(f"matches {flags}", partial(run, home, "matches", *flags.split()))

        lobby = start(home, "--no-open", *LOOPBACK)
        assert lobby.stdout
        url = json.loads(lobby.stdout.readline())["url"]
        try:
            for route in ["listing?limit=30", "totals", "matches"]:
                report(f"api/{route}", partial(fetch, f"{url}api/{route}"))
        finally:
            lobby.kill()
            lobby.wait()

        # Each of these finds a finished match, replays it and prints its verdict.
        newest = json.loads(run(home, "matches", "--json", "--limit", "1"))
        for title, command in [
            ("resume", ["resume"]),
            ("resume ID", ["resume", newest["match"][:8]]),
            ("join, again", ["join", invite, "--deck", "blood-pact"]),
        ]:
            report(title, partial(run, home, *command, *BOT), has_target=False)
        report("resume, with no cache", lambda: uncached(home), has_target=False)


def uncached(home: Path) -> bytes:
    """Bare `resume` as it runs after an update."""
    (home / "matches.cache").unlink(missing_ok=True)
    return run(home, "resume", *BOT)


if __name__ == "__main__":
    main()
