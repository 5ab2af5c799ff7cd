"""A bot that keeps every message in transcript.jsonl, and plays by its seed alone."""

import json
import random
import sys


def main() -> None:
    """Answers requests until the input ends."""
    with open("transcript.jsonl", "ab", buffering=0) as transcript:
        for line in sys.stdin.buffer:
            transcript.write(line)
            message = json.loads(line)
            if message["type"] == "game":
                random.seed(message["seed"])
            elif message["type"] == "decide":
                # Only random() is promised to repeat in every version of Python.
                choice = int(random.random() * len(message["actions"]))
                print(json.dumps({"id": message["id"], "choice": choice}), flush=True)
            elif message["type"] == "sideboard":
                answer = {"id": message["id"], "side": message["side"]}
                print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
