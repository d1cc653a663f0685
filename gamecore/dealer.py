"""What a seed deals. Saved games and lesson plans rely on this, so it must never change."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from hashlib import sha256
from math import lcm

Weights = Mapping[str, int | Fraction]


def derive(seed: int, *path: int | str) -> int:
    """A 63-bit seed for the stream that the path names."""
    return _digest(seed, *path) >> 193


def _digest(seed: int, *path: int | str) -> int:
    return int.from_bytes(sha256("/".join(map(str, (seed, *path))).encode()).digest(), "big")


def _card(outcome: str) -> str:
    return outcome.partition(" ")[2] or outcome


@dataclass(frozen=True)
class Dealer:
    """The order of each deck, and how many dice were rolled. It lives beside the state."""

    seed: int
    rolls: int = 0
    decks: Mapping[str, tuple[int, tuple[str, ...]]] = field(default_factory=dict)

    def next(self, deck: str | None, weights: Weights) -> str:
        """The outcome that is due."""
        if deck is not None:
            top = self._order(deck, weights)[1][0]
            return next(outcome for outcome in weights if _card(outcome) == top)
        scale = lcm(*(Fraction(weight).denominator for weight in weights.values()))
        mark = _digest(self.seed, "roll", self.rolls) * int(sum(weights.values()) * scale) >> 256
        for outcome in sorted(weights):
            mark -= int(weights[outcome] * scale)
            if mark < 0:
                return outcome
        raise ValueError("A chance step needs at least one outcome with a weight above zero.")

    def after(self, deck: str | None, weights: Weights, outcome: str) -> "Dealer":
        """The dealer once the outcome has happened, be it dealt or picked by hand."""
        if deck is None:
            return replace(self, rolls=self.rolls + 1)
        if outcome not in weights:  # entered unseen, so it still counts among the unseen cards
            return self
        shuffles, order = self._order(deck, weights)
        at = order.index(_card(outcome))
        return replace(self, decks={**self.decks, deck: (shuffles, order[:at] + order[at + 1 :])})

    def _order(self, deck: str, weights: Weights) -> tuple[int, tuple[str, ...]]:
        """The deck's order, shuffled anew whenever the rules have put other cards in it."""
        shuffles, order = self.decks.get(deck, (0, ()))
        copies = {_card(outcome): int(weight) for outcome, weight in weights.items()}
        if dict(Counter(order)) == copies:
            return shuffles, order
        cards = [(card, copy) for card, count in copies.items() for copy in range(count)]
        cards.sort(key=lambda card: _digest(self.seed, "deck", deck, shuffles, *card))
        return shuffles + 1, tuple(card for card, _ in cards)
