"""`expert` against OpenSpiel's searches at equal time a move, and the speed of random play.

OpenSpiel's side is its Python MCTS (information-set MCTS for Cake) with random rollouts, over our
readable rules. Both sides use one core. Its simulations a move are adjusted as it goes, so that
its time a move matches the expert's. Much of the gap is compiled code against Python.
"""

import os
from random import Random
from time import process_time

import numpy as np
from open_spiel.python.algorithms import ismcts, mcts

from benchmarks.common import heading, line, share_of, timed
from benchmarks.kernels import rate
from benchmarks.spiel import SpielGame, SpielState
from gamecore import bot, play_out, start
from gamecore.analysis.question import Question
from gamecore.game import has_secrets

GAMES, EXPLORATION = 30, 2.0


class Contest:
    def __init__(self, rules):
        self.game, self.random = SpielGame(rules), np.random.RandomState(0)
        self.seconds, self.moves, self.simulations = [0.0, 0.0], [0, 0], 0

    def clocked(self, side, choose):
        def player(view, rng):
            if len(Question(view).options()) == 1:
                return view.moves()[0]
            began = process_time()
            move = choose(view, rng)
            self.seconds[side] += process_time() - began
            self.moves[side] += 1
            return move

        return player

    def search(self, view, rng):
        rules, count = self.game.rules, 30
        if all(self.moves):
            owed = self.seconds[0] / self.moves[0] * (self.moves[1] + 4) - self.seconds[1]
            count = int(min(max(owed / 4 / (self.seconds[1] / self.simulations), 4), 2000))
        self.simulations += count
        rollouts = mcts.RandomRolloutEvaluator(1, self.random)
        if has_secrets(rules):
            searcher = ismcts.ISMCTSBot(
                self.game, rollouts, EXPLORATION, count, random_state=self.random
            )
            searcher.set_resampler(lambda state, seat: state.resampled(seat, rng))
        else:
            searcher = mcts.MCTSBot(
                self.game, EXPLORATION, count, rollouts, random_state=self.random
            )
        return self.game.moves[searcher.step(SpielState(self.game, rules.sample(view, rng)))]


def random_play(games):
    game, rng = SpielGame(start("tower", 4).game), Random(0)
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                state.apply_action(rng.choices(*zip(*state.chance_outcomes(), strict=True))[0])
            else:
                state.apply_action(rng.choice(state.legal_actions()))


def main():
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    heading(
        "two players",
        "games",
        "expert wins %",
        "expert s/move",
        "OpenSpiel s/move",
        "its simulations/move",
    )
    for name in ("tower", "treasure", "cake"):
        play_out(start(name, 2, seed=0), ["standard"] * 2)  # loads the kernel
        contest, wins = Contest(start(name, 2).game), []
        sides = [contest.clocked(0, bot("expert")), contest.clocked(1, contest.search)]
        for number in range(GAMES):
            seat = number % 2
            winners = play_out(
                start(name, 2, seed=number), sides[::-1] if seat else sides
            ).winners()
            wins.append((seat in winners) / len(winners))
        each = [f"{s / m:.3f}" for s, m in zip(contest.seconds, contest.moves, strict=True)]
        line(name, GAMES, share_of(wins), *each, contest.simulations // contest.moves[1])
    slow, fast = 300 / timed(random_play, 300)[0], rate("tower", "random", 200_000)
    heading(
        "Tower, four random players", "through OpenSpiel, games/s", "simulate, games/s", "times"
    )
    line("one core", f"{slow:,.0f}", f"{fast:,.0f}", f"{fast / slow:,.0f}")


if __name__ == "__main__":
    main()
