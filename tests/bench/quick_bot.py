"""A bot that parses every message and picks at random. An argument is its first line."""

import json
import sys


def main() -> None:
    """Answers until the input ends."""
    output = sys.stdout.buffer
    wanted = "decide"
    if len(sys.argv) > 1:
        wanted = "compact-decide"
        output.write(sys.argv[1].encode() + b"\n")
        output.flush()
    for line in sys.stdin.buffer:
        message = json.loads(line)
        if message["type"] == wanted:
            choice = message["seed"] % len(message["actions"])
            output.write(b'{"id":%d,"choice":%d}\n' % (message["id"], choice))
            output.flush()


if __name__ == "__main__":
    main()
