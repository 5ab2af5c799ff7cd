"""Checks that an archive, or an installed program, runs the demo and serves the table."""

import argparse
import json
import tempfile
from pathlib import Path

from program import LOOPBACK, PATIENCE, Program, fetch, unpack

PAGE = Path(__file__).resolve().parents[2] / "node/web"


def check_demo(program: Program) -> None:
    """Two nodes play to a verified end."""
    assert program.run("--home", "home", "demo")[-1]["verdict"] == "verified"


def check_table(program: Program) -> None:
    """Every file of the page is inside the program, and the page can stop it."""
    with program.start("--home", "home", "--json", "--no-open", *LOOPBACK) as table:
        url = table.next("table")["url"]
        assert b"<title>facedown</title>" in fetch(url)
        for file in filter(Path.is_file, PAGE.rglob("*")):
            assert (
                fetch(url + file.relative_to(PAGE).as_posix()) == file.read_bytes()
            ), file
        assert json.loads(fetch(url + "api/sets/astra/decks"))
        fetch(url + "api/quit", "POST")
        assert table.wait(PATIENCE) == 0


def main() -> None:
    """Works in an empty folder."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument(
        "launcher", nargs=argparse.REMAINDER, help="a command to run it with"
    )
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        file, folder = arguments.file.resolve(), Path(scratch)
        path = unpack(file, folder) if file.suffix in (".zip", ".gz") else file
        program = Program([*arguments.launcher, path], folder)
        check_demo(program)
        check_table(program)
        print(
            f"{file.name}: {path.stat().st_size:,} bytes; it runs the demo and serves the table"
        )


if __name__ == "__main__":
    main()
