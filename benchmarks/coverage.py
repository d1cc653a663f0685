"""Do the 95% intervals hold the true value 95% of the time, with early stopping on?

Where the tree under the standard bot's policy is small, the truth is worked out exactly over it.
Elsewhere, and in games with secrets, it is a run of its own many times as long.
"""

import sys
from collections import defaultdict
from functools import cache
from random import Random

import numpy as np

from benchmarks.common import heading, line, positions
from gamecore import CHANCE, bot, evaluate
from gamecore.analysis.question import MEASURES, measures
from gamecore.game import chances
from gamecore.view import view_of

REPEATS, LONG_RUN = 20, 40_000
# Players, precision, positions and seeds. A coarse precision lets the long run be far sharper than
# the runs that it judges. FAKE STONE has no exact line, so it gets more runs.
ANY_ROUND = {"tower": (4, 1, 14, 10), "treasure": (3, 1, 14, 10), "cake": (3, 1, 14, 10)}
ANY_ROUND["fakestone"] = 4, 1.5, 40, 25


def exact_truth(match):
    game, standard = match.game, bot("standard")

    @cache
    def value(state):
        player = game.player(state)
        if player is None:
            return np.array(measures(game, state), dtype=float).reshape(-1, 3)[match.player]
        if player == CHANCE:
            odds = chances(game, state).items()
            return sum(float(p) * value(game.apply(state, card)) for card, p in odds)
        return value(game.apply(state, standard(view_of(game, state, player), Random(0))))

    return {move: value(game.apply(match.state, move)) for move in match.moves()}


def long_run_truth(match):
    table = evaluate(match, method="simulate", rollouts=LONG_RUN, seed=-1)
    return dict(zip(table.move, table[list(MEASURES)].to_numpy(), strict=True))


def measure(label, matches, truth_of, objectives, repeats=REPEATS, **terms):
    hits = defaultdict(list)
    for number, match in enumerate(matches):
        truths = truth_of(match)
        for objective in objectives:
            truth = {move: both[MEASURES.index(objective)] for move, both in truths.items()}
            seeds = range(number * repeats, (number + 1) * repeats)
            asked = {"objective": objective, "method": "simulate"} | terms.get(objective, {})
            tables = [evaluate(match, seed=seed, **asked) for seed in seeds]
            values = [dict(zip(table.move, table.value, strict=True)) for table in tables]
            varies = {move: np.ptp([v[move] for v in values]) > 1e-9 for move in values[0]}
            for table in tables:
                best = table.move[0]
                for row in table.itertuples():
                    if varies[row.move]:
                        held = row.low <= truth[row.move] <= row.high
                        hits[objective, "all"].append(held)
                        hits[objective, "top"] += [held] * (row.move == best)
                    if row.move != best and np.ptp([v[best] - v[row.move] for v in values]) > 1e-9:
                        loss = truth[best] - truth[row.move]
                        hits[objective, "loss"].append(row.loss_low <= loss <= row.loss_high)
    for objective in objectives:
        kinds = [hits[objective, kind] for kind in ("all", "top", "loss")]
        line(label, objective, *(f"{np.mean(held):.1%} of {len(held):,}" for held in kinds))


def late_in_tower(match):
    cards = sum(len(basket or ()) for basket in match.state.baskets)
    return (
        match.state.round == 5
        and match.state.phase != "place"
        and cards >= 2
        and not match.state.out
    )


def last_offer_before_round_7(match):
    return match.state.round == 6 and match.state.phase == "offer"


def first_pick(match):
    return match.state.round == 1 and match.state.phase == "take"


def main(names):
    heading("positions and truth", "objective", "rows that vary", "top row", "loss")
    if "tower" in names:
        late = positions("tower", 2, 60, keep=late_in_tower)
        measure("Tower, last round; exact", late, exact_truth, ["margin", "win"])
    if "treasure" in names:
        short = positions("treasure", 2, 30, keep=first_pick, rounds=2, cards_per_round=3)
        measure("Treasure, two rounds of three cards; exact", short, exact_truth, ["margin"], 40)
    if "cake" in names:
        late = positions("cake", 2, 60, keep=last_offer_before_round_7, face_down_cards=0)
        measure("Cake, round 6 with no secrets; exact", late, exact_truth, ["margin"])
    for name in names:
        players, precision, count, seeds = ANY_ROUND[name]
        few = positions(name, players, count, keep=lambda match: len(match.moves()) <= 12)
        label = f"{name}, any round; {LONG_RUN:,} rollouts"
        measure(label, few, long_run_truth, ["margin"], seeds, margin={"precision": precision})


if __name__ == "__main__":
    main(sys.argv[1:] or list(ANY_ROUND))
