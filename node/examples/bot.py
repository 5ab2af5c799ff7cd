"""A small bot for either game: facedown sim --bot-cmd "python3 node/examples/bot.py".

It develops its side, plays its dearest card, and attacks with whatever it can.
docs/bots.md describes the messages.
"""

import json
import random
import sys
from typing import Any

Json = dict[str, Any]

# Any other verb counts 0.
LIKING = {"extend-supply": 40, "play": 20, "attack": 10, "keep": 10, "retreat": -10}


def liking(action: Json, cards: list[Json]) -> float:
    """How much the bot wants an action; chance breaks ties."""
    score = LIKING.get(action["verb"], 0) + random.random()
    if action["verb"] == "play" and action["subject"]["face"] is not None:
        score += cards[action["subject"]["face"]].get("cost") or 0
    return score


def answer(request: Json, **fields: object) -> None:
    """Replies on one line, and flushes it."""
    print(json.dumps({"id": request["id"], **fields}), flush=True)


def main() -> None:
    """Answers requests until the input ends."""
    cards: list[Json] = []
    for line in sys.stdin.buffer:
        message = json.loads(line)
        if message["type"] == "hello":
            if message["protocol"] != 1:
                sys.exit("this bot speaks protocol 1 only")
            cards = message["cards"]
        elif message["type"] == "decide":
            random.seed(message["seed"])
            scores = [liking(action, cards) for action in message["actions"]]
            answer(message, choice=scores.index(max(scores)))
        elif message["type"] == "sideboard":
            answer(message, side=message["side"])


if __name__ == "__main__":
    main()
