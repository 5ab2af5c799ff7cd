"""Holds the lines of real games to docs/schemas. Its argument is the program."""

import json
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator  # type: ignore[import-untyped]

Json = dict[str, Any]

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(sys.argv[1]).resolve()
LOOPBACK = ["--listen", "/ip4/127.0.0.1/tcp/0"]
NEVER = 0
KINDS = {"hello", "game", "decide", "game-over", "next", "playouts", "refused"}
COMPACT_KINDS = {"compact-decide", "compact-next"}


def validator(name: str) -> Any:
    """A published schema, which must itself be valid."""
    schema = json.loads((ROOT / "docs/schemas" / f"{name}.json").read_bytes())
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


def command(home: Path, *words: str) -> list[str]:
    """A command line."""
    return [str(PROGRAM), "--home", str(home), "--json", *words]


def bot(turns_compact: int, concedes: int) -> list[str]:
    """The option that seats curious_bot.py."""
    script = str(Path(__file__).resolve().with_name("curious_bot.py"))
    words = [sys.executable, script, str(turns_compact), str(concedes)]
    return ["--bot-cmd", shlex.join(words)]


def simulate(folder: Path, game: str) -> None:
    """One game in each form."""
    for turns_compact in [NEVER, 1]:
        options = ["--game", game, "--games", "1", "--deck", "random"]
        bots = [*bot(turns_compact, 80), "--bot", "random"]
        sim = command(folder, "sim", *options, *bots)
        subprocess.run(sim, cwd=folder, stdout=subprocess.DEVNULL, check=True)


def play_with_a_sideboard(folder: Path) -> None:
    """Only a live match has a second game."""
    deck = (ROOT / "engine/data/astra/unity.txt").read_bytes()
    (folder / "deck.txt").write_bytes(deck + b"\nSideboard\n1 Excavator\n")
    terms = ["--deck", "deck.txt", "--best-of", "3", "--guest-timeout", "60"]
    hosting = command(folder, "host", *terms, *bot(NEVER, 3), *LOOPBACK)
    with subprocess.Popen(hosting, cwd=folder, stdout=subprocess.PIPE) as host:
        assert host.stdout
        lines = map(json.loads, host.stdout)
        invite = next(line["invite"] for line in lines if line["type"] == "invite")
        seat = ["--deck", "unity", "--bot", "random", *LOOPBACK]
        joining = command(folder / "guest", "join", invite, *seat)
        with subprocess.Popen(joining, stdout=subprocess.DEVNULL):
            host.stdout.read()
    assert host.returncode == 0


def transcript(file: Path) -> list[Json]:
    """The lines that the bot kept."""
    return [json.loads(line) for line in file.read_bytes().splitlines()]


def check(game: str, folder: Path) -> None:
    """Every line passes, every kind is among them, and a spoilt line fails."""
    full, compact = validator(game), validator(f"{game}-compact")
    answers = validator("answers")
    heard, said = transcript(folder / "heard.jsonl"), transcript(folder / "said.jsonl")
    for message in heard:
        (compact if message["type"] in COMPACT_KINDS else full).validate(message)
    for line in said:
        answers.validate(line)

    last = {message["type"]: message for message in heard}
    assert set(last) >= KINDS | COMPACT_KINDS, set(last)
    assert ("sideboard" in last) == (game == "astra")
    last["hello"]["cards"][-1]["abilities"].append({"Unheard": 1})
    del last["decide"]["view"]["players"][0]["hand"]
    last["compact-decide"]["view"]["players"][0]["deck"] = "many"
    assert not full.is_valid(last["hello"]) and not full.is_valid(last["decide"])
    assert not compact.is_valid(last["compact-decide"])
    assert not answers.is_valid({"id": 1}) and not answers.is_valid({"ask": "playouts"})
    print(f"{game}: {len(heard)} messages and {len(said)} answers fit the schemas")


def main() -> None:
    """Checks each game."""
    for game in ["astra", "legions"]:
        with tempfile.TemporaryDirectory() as name:
            simulate(Path(name), game)
            if game == "astra":
                play_with_a_sideboard(Path(name))
            check(game, Path(name))


if __name__ == "__main__":
    main()
