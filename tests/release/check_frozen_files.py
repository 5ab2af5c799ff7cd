"""Fails if anything that a release stored or promised has changed or gone. It reads git."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
GOLDEN = "tests/golden"
RELEASES = "tests/release/releases.txt"
CONTRACTS = "tests/release/contracts"
MAY_GAIN_LINES = (
    f"{GOLDEN}/verdicts.tsv",
    f"{GOLDEN}/format-2/verdicts.tsv",
    f"{GOLDEN}/card-sets.tsv",
    RELEASES,
    CONTRACTS,
)


def git(*arguments: str) -> bytes:
    """What a git command prints."""
    return subprocess.check_output(["git", *arguments], cwd=ROOT)


def frozen() -> Iterator[tuple[str, str]]:
    """Each commit and path whose files must still be here."""
    recorded = [RELEASES, CONTRACTS]
    for line in (ROOT / RELEASES).read_text().splitlines():
        name, commit = line.split()
        yield commit, GOLDEN
        recorded.append(f"{GOLDEN}/{name}")
    # A release is recorded after its commit, so these count from when they were committed.
    for path in recorded:
        commits = git("rev-list", "--full-history", "HEAD", "--", path).decode()
        yield from ((commit, path) for commit in commits.split())


def faults(commit: str, folder: str) -> Iterator[str]:
    """How the working tree falls short of what a commit had there."""
    listing = git("ls-tree", "-r", "-z", "--name-only", commit, "--", folder)
    for path in listing.decode().split("\0")[:-1]:
        if not (ROOT / path).is_file():
            yield f"{path} is gone"
            continue
        then, now = git("show", f"{commit}:{path}"), (ROOT / path).read_bytes()
        if path.startswith(MAY_GAIN_LINES):
            for line in set(then.splitlines()) - set(now.splitlines()):
                yield f"{path} has lost the line: {line.decode()}"
        elif then != now:
            yield f"{path} has changed"


def main() -> None:
    """Prints every fault."""
    if git("rev-parse", "--is-shallow-repository").strip() == b"true":
        sys.exit("this needs the whole history: git fetch --unshallow")
    found = {fault for commit, path in frozen() for fault in faults(commit, path)}
    if found:
        sys.exit("\n".join(sorted(found)))
    print("the releases' golden files and contracts are intact")


if __name__ == "__main__":
    main()
