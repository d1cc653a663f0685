"""How long does a reader wait for values, a review or a report?"""

import sys

import numpy as np

from benchmarks.common import heading, line, positions, sizes, timed
from gamecore import balance, evaluate, play_out, review, simulate, start
from gamecore.games import NAMES

POSITIONS = 30


def values(name, players):
    runs = [timed(evaluate, match) for match in positions(name, players, POSITIONS)]
    seconds = [took for took, _ in runs]
    widths = [((table.high - table.low)[table.contender] / 2).max() for _, table in runs]
    converged = sum(table.converged[table.contender].all() for _, table in runs)
    return (
        f"{np.median(seconds):.2f}",
        f"{max(seconds):.2f}",
        f"{converged} of {POSITIONS}",
        f"±{max(widths):.2f}",
    )


def main(names):
    heading(
        "game",
        "players",
        "evaluate: median s",
        "worst s",
        "precise enough",
        "widest contender",
        "review s",
        "balance s",
    )
    for name in names:
        for players in sizes(name):
            game = play_out(start(name, players, seed=1), ["greedy"] + ["standard"] * (players - 1))
            evaluate(start(name, players, seed=1), rollouts=1)
            slow = timed(review, game, 0)[0], timed(balance, name, players)[0]
            line(name, players, *values(name, players), *(f"{took:.1f}" for took in slow))
    heading("Tower's seats", "seconds", "widest interval, percentage points")
    for players in (2, 4, 6):
        # Enough games for a share of the wins near the fair one to be known to half a point.
        games = int(1.05 * (1.96 / 0.005) ** 2 / players * (1 - 1 / players))
        took, table = timed(simulate, "tower", ["standard"] * players, games)
        half = 196 * table.groupby("seat").win.sem().max()
        line(f"{players} players, {games:,} games", f"{took:.1f}", f"±{half:.2f}")


if __name__ == "__main__":
    main(sys.argv[1:] or NAMES)
