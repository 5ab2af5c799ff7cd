"""A bot that makes every kind of request, and keeps the lines both ways in two files.

Arguments: the decision of each game at which it turns compact, and the one at which it concedes.
"""

import json
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]

TURNS_COMPACT, CONCEDES = map(int, sys.argv[1:])
ASKS_EVERY = 10


def keep(file: str, line: bytes) -> None:
    """Adds a line to a transcript."""
    with Path(file).open("ab") as transcript:
        transcript.write(line)


def read() -> Json:
    """The next message. It exits at the end of the input."""
    line = sys.stdin.buffer.readline()
    if not line:
        sys.exit()
    keep("heard.jsonl", line)
    return dict(json.loads(line))


def write(**fields: object) -> None:
    """Writes one line, and flushes it."""
    keep("said.jsonl", json.dumps(fields).encode() + b"\n")
    print(json.dumps(fields), flush=True)


def ask(request: str, **fields: object) -> Json:
    """The reply to a request."""
    write(ask=request, **fields)
    return read()


def decide(message: Json, number: int) -> None:
    """Picks by the seed."""
    choice = message["seed"] % len(message["actions"])
    code = message["actions"][choice]["code"]
    if number == TURNS_COMPACT:
        ask("compact", happened=True)
    if number % ASKS_EVERY == 0:
        ask("playouts", worlds=1, turns=2)
        ask("playouts", worlds=0)
        ask("next", path=[code], seed=number)
    if number == CONCEDES:
        write(id=message["id"], concede=True)
    elif number % 2:
        write(id=message["id"], choice=choice)
    else:
        write(id=message["id"], code=code)


def main() -> None:
    """Answers until the input ends."""
    decisions = 0
    while True:
        message = read()
        if message["type"] == "game":
            decisions = 0
        elif message["type"] == "sideboard":
            write(id=message["id"], side=message["side"])
        elif "actions" in message:
            decisions += 1
            decide(message, decisions)


if __name__ == "__main__":
    main()
