"""Small games of a user's own, with no kernel and no board."""

from dataclasses import dataclass
from typing import NamedTuple

from gamecore import CHANCE, Game, option


class Dice(NamedTuple):
    turn: int
    rolling: bool
    totals: tuple


@dataclass(frozen=True)
class Bust(Game):
    """Each player in turn rolls until they stop. Going over the limit scores nothing."""

    limit: int = option(7, "the highest safe total", low=1, high=30)

    def initial(self):
        return Dice(0, False, (0,) * self.players)

    def player(self, state):
        return None if state.turn == self.players else CHANCE if state.rolling else state.turn

    def moves(self, state):
        return ["roll", "stop"]

    def outcomes(self, state):
        return {f"die {pips}": 1 for pips in range(1, 7)}

    def apply(self, state, move):
        if move == "roll":
            return state._replace(rolling=True)
        if move == "stop":
            return state._replace(turn=state.turn + 1)
        total = state.totals[state.turn] + int(move.split()[1])
        over = total > self.limit
        totals = list(state.totals)
        totals[state.turn] = 0 if over else total
        return Dice(state.turn + over, False, tuple(totals))

    def scores(self, state):
        return state.totals


class Hands(NamedTuple):
    cards: tuple
    said: tuple


@dataclass(frozen=True)
class Bluff(Game):
    """Each of two players has a hidden card of three. P1 bets or folds; P2 calls or folds."""

    def initial(self):
        return Hands((), ())

    def player(self, state):
        if len(state.cards) < 2:
            return CHANCE
        return None if len(state.said) == 2 or "fold" in state.said else len(state.said)

    def moves(self, state):
        return ["call" if state.said else "bet", "fold"]

    def outcomes(self, state):
        return {f"deal {card}": 1 for card in "123" if card not in state.cards}

    def apply(self, state, move):
        if move.startswith("deal"):
            return state._replace(cards=(*state.cards, move[-1]))
        return state._replace(said=(*state.said, move))

    def scores(self, state):
        won = {("fold",): -1, ("bet", "fold"): 1}.get(state.said, 0)
        if "call" in state.said:
            won = 2 if state.cards[0] > state.cards[1] else -2
        return won, -won

    def observe(self, state, seat):
        if "call" in state.said:
            return state
        return state._replace(
            cards=tuple(c if s == seat else "?" for s, c in enumerate(state.cards))
        )

    def observe_step(self, state, move, seat):
        return "deal ?" if move.startswith("deal") and seat != len(state.cards) else move

    def sample(self, view, rng):
        unseen = [card for card in "123" if card not in view.cards]
        rng.shuffle(unseen)
        return view.state._replace(cards=tuple(unseen.pop() if c == "?" else c for c in view.cards))


def cautious(view, rng):
    return "roll" if view.totals[view.player] < 4 else "stop"
