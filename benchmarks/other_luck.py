"""Would taking out the luck of the cards pay in the other three games, as it does in Tower?

Each card that comes up is judged in a few simple ways, each less its average over the deck. The
best mixture of those is fitted to P1's margin and tried on other games. The gain is how many times
fewer rollouts would do if judging took no time, so it is an upper limit for these judges.
"""

from functools import lru_cache

import numpy as np

from benchmarks.common import heading, line
from benchmarks.thumbs.cake import progress
from gamecore import CHANCE
from gamecore.games import game_class

GAMES = 800


def treasure(game, state, card):
    """What the card would add for P1 and for the rivals, and whether P1 opens."""
    return shared(added(game, state._replace(table=(card,), deck=())), state.turn)


@lru_cache(maxsize=256)
def added(game, state):
    after = [game.scores(game.hand_over(state, s, state.table))[s] for s in range(game.players)]
    return np.array(after, float) - np.array(game.scores(state), float)


def cake(game, state, card):
    adds = [progress(game, (*own, card)) - progress(game, own) for own in state.cards]
    dealt = state.phase == "deal"
    return [*shared(adds, state.knife), dealt * adds[state.turn] * sign(game, state.turn)]


def shared(adds, first):
    return [adds[0], max(adds[1:]), adds[0] * (first == 0), adds[first] * (first != 0)]


def fakestone(game, state, card):
    """A coin's value; a gem's points and its sets, fakes and all, if the drawer can pay or not."""
    if state.phase == "deal":
        return [sign(game, state.turn) * int(card) * (state.left > 0), 0, 0]
    if state.phase != "flip":
        return [0, 0, 0]
    own, able = state.gems[state.turn], sum(state.hands[state.turn]) >= game.cost(card)
    gain = sign(game, state.turn) * (
        game.score((*own, card), state.fakes) - game.score(own, state.fakes)
    )
    return [0, gain * able, gain * (not able)]


def sign(game, seat):
    return 1 if seat == 0 else -1 / (game.players - 1)


def lucks(kernel, trace, judge):
    game, state, total = kernel.game, kernel.game.initial(), 0
    for code in trace[trace >= 0].tolist():
        move = kernel.name(state, code)
        if game.player(state) == CHANCE and move.split()[0] in ("flip", "deal"):
            odds = game.outcomes(state)
            judged = {card: np.array(judge(game, state, card.split()[1]), float) for card in odds}
            total += judged[move] - np.average([*judged.values()], 0, [*odds.values()])
        state = game.apply(state, move)
    return total


def main():
    heading("game", "players", "gain if it were free")
    for judge, players in (treasure, 2), (treasure, 4), (cake, 2), (cake, 4), (fakestone, 4):
        kernel = game_class(judge.__name__)(players).kernel()
        first = kernel.encode(kernel.game.initial())[None, :]
        played = kernel.run(first, [["standard"] * players], 0, range(GAMES), trace=2000)
        margins = played.scores[:, 0] - played.scores[:, 1:].max(axis=1)
        luck, half = np.array([lucks(kernel, trace, judge) for trace in played.trace]), GAMES // 2
        mixture = np.linalg.lstsq(luck[:half], margins[:half] - margins.mean())[0]
        left = margins[half:] - luck[half:] @ mixture
        line(judge.__name__, players, f"{margins[half:].var() / left.var():.2f}")


if __name__ == "__main__":
    main()
