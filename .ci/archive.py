#!/usr/bin/env python3
"""Builds the program for each target, and packs it with a checksum into target/archives."""

import argparse
import hashlib
import json
import shutil
import subprocess
import tempfile
from collections import defaultdict
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
ARCHIVES = ROOT / "target/archives"
MADE_ON_LINUX = ["x86_64-pc-windows-gnu", "x86_64-unknown-linux-gnu"]
MAX_PROGRAM_BYTES = 18_000_000
NOTICE_NAMES = ("licen", "copying", "notice")

Package = dict[str, Any]


def cargo(*arguments: str) -> str:
    """The output of a cargo command."""
    return subprocess.check_output(
        ["cargo", *arguments, "--locked"], cwd=ROOT, encoding="utf-8"
    )


def packages_in_program(target: str) -> list[Package]:
    """The program's crate, and all that it depends on for this target."""
    tree = cargo("tree", "--target", target, "--edges", "normal", "--prefix", "none")
    used = {tuple(line.split()[:2]) for line in tree.splitlines()}
    known = json.loads(
        cargo("metadata", "--format-version=1", "--filter-platform", target)
    )
    return [it for it in known["packages"] if (it["name"], f"v{it['version']}") in used]


def notices(packages: list[Package]) -> str:
    """Other people's licences, each text once, under the crates that carry it."""
    carriers: dict[str, list[str]] = defaultdict(list)
    for package in filter(lambda it: it["source"], packages):
        files = sorted(Path(package["manifest_path"]).parent.iterdir())
        files = [
            it
            for it in files
            if it.name.lower().startswith(NOTICE_NAMES) and it.is_file()
        ]
        texts = [it.read_text("utf-8", "replace").strip() for it in files]
        for text in texts or [f"{package['license']}; see {package['repository']}"]:
            carriers[text].append(f"{package['name']} {package['version']}")
    return "".join(
        f"== {', '.join(names)}\n\n{text}\n\n" for text, names in carriers.items()
    )


def build(target: str) -> Path:
    """The program's file."""
    subprocess.run(
        [ROOT / ".ci/target-cargo", target, "build", "--release"], check=True
    )
    name = "facedown.exe" if "windows" in target else "facedown"
    program = ROOT / "target/systems" / target / target / "release" / name
    if (size := program.stat().st_size) >= MAX_PROGRAM_BYTES:
        raise SystemExit(f"{program} has grown to {size:,} bytes")
    return program


def pack(target: str, program: Path) -> Path:
    """An archive of one folder, with the program, its manual and the licences."""
    packages = packages_in_program(target)
    version = next(it["version"] for it in packages if it["name"] == "facedown")
    name = f"facedown-{version}-{target}"
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, name)
        shutil.copytree(ROOT / "docs", folder / "docs")
        for file in [program, ROOT / "README.md", *ROOT.glob("LICENSE-*")]:
            shutil.copy(file, folder)
        (folder / "LICENSES-THIRD-PARTY.txt").write_text(notices(packages), "utf-8")
        kind = "zip" if "windows" in target else "gztar"
        return Path(shutil.make_archive(str(ARCHIVES / name), kind, scratch, name))


def write_checksum(archive: Path) -> None:
    """In the form that `sha256sum --check` reads."""
    digest = hashlib.sha256(archive.read_bytes()).hexdigest()
    Path(f"{archive}.sha256").write_text(f"{digest}  {archive.name}\n")


def main() -> None:
    """Prints the path of each archive."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "targets", nargs="*", default=MADE_ON_LINUX, help="default: %(default)s"
    )
    for target in parser.parse_args().targets:
        archive = pack(target, build(target))
        write_checksum(archive)
        print(archive)


if __name__ == "__main__":
    main()
