"""Times a Python bot in each form of message, and plays the look-ahead example against greedy.

Arguments: the program, and then `speed` or `strength` for that part alone.
"""

import json
import resource
import shlex
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
RUNS = 5
TIMED_GAMES = 200
LEAST_RATE = 10_000
GAMES_A_DECK = 20
LEAST_WINS = 0.75
DECKS = ["blood-pact", "righteous-order", "unity"]
FORMS = {
    "full": [],
    "compact": ['{"ask":"compact"}'],
    "compact, no view": ['{"ask":"compact","view":false}'],
}


def sim(*options: str) -> dict[str, Any]:
    """The summary of one run."""
    with tempfile.TemporaryDirectory() as home:
        arguments = [sys.argv[1], "--home", home, "--json", "sim", *options]
        printed = subprocess.run(arguments, stdout=subprocess.PIPE, check=True).stdout
    return dict(json.loads(printed.splitlines()[-1]))


def cpu_seconds() -> float:
    """What the programs that have ended used, facedown and its bots together."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def speed(game: str, form: str) -> None:
    """The bot has both seats, so that every decision is a message to it."""
    bot = shlex.join([sys.executable, str(HERE / "quick_bot.py"), *FORMS[form]])
    options = ["--game", game, "--games", str(TIMED_GAMES), "--threads", "1"]
    by_clock, by_cpu = [], []
    for _ in range(RUNS):
        before = cpu_seconds()
        summary = sim(*options, "--bot-cmd", bot)
        by_cpu.append(summary["decisions"] / (cpu_seconds() - before))
        by_clock.append(summary["decisions"] / summary["seconds"])
    target = "" if form == "full" else f"; target {LEAST_RATE:,}"
    print(
        f"Python bot, {game}, {form}: {statistics.median(by_clock):,.0f} decisions a"
        f" second, {statistics.median(by_cpu):,.0f} a CPU second{target}",
        flush=True,
    )


def strength() -> None:
    """Each starter deck against itself."""
    bot = shlex.join([sys.executable, str(HERE / "../../node/examples/lookahead.py")])
    options = ["--games", str(GAMES_A_DECK), "--bot-cmd", bot, "--bot", "greedy"]
    wins = [sim("--deck", deck, *options)["wins"][0] for deck in DECKS]
    games = GAMES_A_DECK * len(DECKS)
    print(
        f"lookahead.py beats greedy in {sum(wins)} of {games} Astra games"
        f" ({sum(wins) / games:.1%}; by deck {wins}); target {LEAST_WINS:.0%}"
    )


def main() -> None:
    """Prints a line for each figure."""
    parts = sys.argv[2:] or ["speed", "strength"]
    if "speed" in parts:
        for game in ["astra", "legions"]:
            for form in FORMS:
                speed(game, form)
    if "strength" in parts:
        strength()


if __name__ == "__main__":
    main()
