"""Treasure: how low should I bid?"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from gamecore.game import Step, seat_name
from gamecore.games.treasure import facts, notation
from gamecore.games.treasure.cards import suit
from gamecore.games.treasure.rules import Bid, Points, Rules, State

if TYPE_CHECKING:
    from gamecore.kernel import Kernel

__all__ = ["Treasure"]

NOTHING_LEFT = "nothing is left for the others"


def wins_with(seat: int, bid: Bid) -> str:
    return f"{seat_name(seat)} wins the auction at {bid}"


def gets_the_rest(seat: int) -> str:
    return f"{seat_name(seat)} gets the rest"


@dataclass(frozen=True)
class Treasure(Rules):
    """The rules, with all that is not a rule."""

    name = "treasure"
    title = "Treasure"
    precision = 0.5
    thresholds = (1.5, 4, 8)

    def round(self, state: State) -> int:
        return state.round

    def deck(self, state: State) -> str:
        return "deck"

    def parse(self, words: Sequence[str]) -> str:
        return notation.parse(self, words)

    def why_illegal(self, state: State, move: str) -> str | None:
        return notation.why_illegal(self, state, move)

    def to_facts(self, state: State) -> dict[str, Any]:
        return facts.to_facts(state)

    def from_facts(self, given: Mapping[str, Any]) -> State:
        return facts.from_facts(self, given)

    def outcome(self, before: State, move: str, step: Step, after: State) -> str | None:
        """Who wins this auction or, after a take or a return, the next."""
        if after.phase == "take" and after.bid:
            return wins_with(after.turn, after.bid)
        if after.phase not in ("flip", "over"):
            return None
        cleared = before.bid == Bid(len(before.table))
        return NOTHING_LEFT if cleared else gets_the_rest(after.turn)

    def breakdown(self, state: State) -> dict[str, list[Points]]:
        return self.categories(state.holdings)

    def kind(self, state: State, move: str) -> str:
        verb, *rest = move.split()
        if verb == "bid":
            return "bid with a return" if rest[1:] else move
        return f"return {suit(rest[0])}" if verb == "return" else verb

    def kernel(self) -> Kernel:
        from gamecore.games.treasure.kernel import TreasureKernel

        return TreasureKernel(self)


GAME = Treasure
