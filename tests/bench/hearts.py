"""The peer for playouts: random games of Hearts in OpenSpiel, driven from Python.

For each count on standard input, plays at least that many decisions and prints
the CPU seconds that one took. As in facedown, a decision is a choice among two
or more actions.
"""

import random
import sys
import time

import pyspiel  # type: ignore[import-not-found]

GAME = pyspiel.load_game("hearts")


def play() -> int:
    """Plays one game and returns its decisions."""
    state = GAME.new_initial_state()
    decisions = 0
    while not state.is_terminal():
        # Every chance outcome in Hearts is as likely as the next.
        actions = state.legal_actions()
        decisions += len(actions) > 1 and not state.is_chance_node()
        state.apply_action(random.choice(actions))
    return decisions


def main() -> None:
    """Answers each count."""
    random.seed(0)
    for line in sys.stdin:
        started, decisions = time.process_time(), 0
        while decisions < int(line):
            decisions += play()
        print((time.process_time() - started) / decisions, flush=True)


if __name__ == "__main__":
    main()
