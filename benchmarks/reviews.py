"""Does luck average zero, and does the loss per decision rank the four bots?"""

import sys

from benchmarks.common import heading, line, mean_of
from gamecore import play_out, review, start
from gamecore.analysis.bots import LADDER
from gamecore.analysis.grading import decisions, judge_all
from gamecore.analysis.ledger import LEFT_OVER, LUCK
from gamecore.analysis.reviewing import grading_budget
from gamecore.games import NAMES, player_counts

LEDGERS, GRADED = 40, 3


def played(name, bot, seed):
    players = player_counts(name)[0]
    return play_out(start(name, players, seed=seed), [bot] + ["standard"] * (players - 1))


def losses(name, bot):
    for seed in range(GRADED):
        match = played(name, bot, seed)
        steps = decisions(match, {0})
        budget = grading_budget(match, "standard", len(steps), 0.5 if bot in LADDER[2:] else 0.05)
        yield from (verdict.loss for verdict in judge_all(match, steps, budget).values())


def main(names):
    heading(
        "game",
        f"luck a game, of {LEDGERS}",
        "left over",
        *(f"{bot}: loss a decision" for bot in LADDER),
    )
    for name in names:
        games = [played(name, "greedy", seed) for seed in range(LEDGERS)]
        ledgers = [review(game, 0, effort=0.01, seed=game.seed).attrs["ledger"] for game in games]
        sums = [mean_of([ledger[item] for ledger in ledgers]) for item in (LUCK, LEFT_OVER)]
        line(name, *sums, *(mean_of(list(losses(name, bot)), places=2) for bot in LADDER))


if __name__ == "__main__":
    main(sys.argv[1:] or NAMES)
