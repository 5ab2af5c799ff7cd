"""A bot for either game that knows no rules, and has facedown play each action out.

    facedown sim --bot-cmd "python3 node/examples/lookahead.py" --bot greedy --games 100

An argument sets how many playouts a decision gets. docs/bots.md describes the messages.
"""

import json
import math
import sys
from typing import Any

Json = dict[str, Any]

PLAYOUTS = int(sys.argv[1]) if len(sys.argv) > 1 else 1600
# With few actions to compare, more worlds than this seldom change the choice.
MOST_WORLDS = 160


def write(**fields: object) -> None:
    """Writes one line, and flushes it."""
    print(json.dumps(fields), flush=True)


def play_out(codes: list[int], worlds: int, seed: int) -> list[float]:
    """Each action's mean value over the same guessed worlds, from -1 to 1."""
    write(ask="playouts", paths=[[code] for code in codes], worlds=worlds, seed=seed)
    reply = json.loads(sys.stdin.buffer.readline())
    if reply["type"] == "refused":
        sys.exit(reply["why"])
    return [result["value"] for result in reply["results"]]


def best_code(decision: Json) -> int:
    """Tries every action, drops the worse half, and so on until one is left."""
    codes: list[int] = [action["code"] for action in decision["actions"]]
    totals = dict.fromkeys(codes, 0.0)
    rounds = math.ceil(math.log2(len(codes)))
    for number in range(rounds):
        worlds = max(1, min(MOST_WORLDS, PLAYOUTS // rounds // len(codes)))
        values = play_out(codes, worlds, decision["seed"] + number)
        for code, value in zip(codes, values, strict=True):
            totals[code] += value * worlds
        codes.sort(key=lambda code: -totals[code])
        del codes[math.ceil(len(codes) / 2) :]
    return codes[0]


def main() -> None:
    """Answers until the input ends."""
    # The first decision comes in full, and then again in the form asked for here.
    write(ask="compact", view=False)
    for line in sys.stdin.buffer:
        message = json.loads(line)
        if message["type"] == "hello" and message["protocol"] != 1:
            sys.exit("this bot speaks protocol 1 only")
        elif message["type"] == "compact-decide":
            write(id=message["id"], code=best_code(message))
        elif message["type"] == "sideboard":
            write(id=message["id"], side=message["side"])


if __name__ == "__main__":
    main()
