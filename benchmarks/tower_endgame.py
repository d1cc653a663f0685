"""How much the move that simulation ranks first loses against exact play in Tower's last round.

    python benchmarks/tower_endgame.py [--positions 200] [--bot standard]

Each position is a decision between two or more distinct moves from the last round of a different
two-player game between `standard` bots, with both players still in. That leaves out the last
player's lone decisions, which are easy.
"""

import argparse
from random import Random
from statistics import fmean, median, stdev
from time import process_time

from gamecore import CHANCE, Match, evaluate, start
from gamecore.analysis.question import Question
from gamecore.playtest.simulation import play_out


def last_round(seed: int) -> list[Match]:
    game = play_out(start("tower", 2, seed=seed), ["standard"] * 2)
    steps = (game.at(step) for step in range(len(game.history)))
    return [m for m in steps if m.state.round == m.game.rounds and m.player != CHANCE]


def measure(positions: int = 200, bot: str = "standard") -> dict[str, float]:
    losses, seconds, seed = [], [], 0
    while len(losses) < positions:
        seed += 1
        matches = last_round(seed)
        choices = [m for m in matches if len(Question(m.view(m.player)).options()) > 1]
        choices = [m for m in choices if not m.state.out]
        if not choices:
            continue
        began = process_time()
        evaluate(matches[0], method="exact")
        seconds.append(process_time() - began)
        match = Random(seed).choice(choices)
        first = evaluate(match, method="simulate", bot=bot).move[0]
        losses.append(evaluate(match, method="exact").set_index("move").loss[first])
    return {
        "positions": positions,
        "mean loss": fmean(losses),
        "its standard error": stdev(losses) / positions**0.5,
        "largest loss": max(losses),
        "share with no loss": fmean(loss == 0 for loss in losses),
        "median CPU seconds to solve a whole round": median(seconds),
        "most CPU seconds to solve a whole round": max(seconds[1:]),  # the first loads the kernel
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Simulated against exact play in Tower.")
    parser.add_argument("--positions", type=int, default=200)
    parser.add_argument("--bot", default="standard")
    for name, figure in measure(**vars(parser.parse_args())).items():
        print(f"{name}: {figure:.4g}")
