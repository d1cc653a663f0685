"""What Cake is played with: the cards, a position, the options, and what a hand ships."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from gamecore.game import Game
from gamecore.options import option

T = TypeVar("T")
Cards = tuple[str, ...]  # always in the order of KINDS

COLOURS = ("yellow", "red", "blue", "green")
KINDS = (*COLOURS, "wild", "bonus")
SOURCES = (*COLOURS, "bonus", "leftovers", "earlier")  # "earlier" is a position's plain score
UNKNOWN = "?"


def in_order(cards: Iterable[str]) -> Cards:
    return tuple(sorted(cards, key=KINDS.index))


def without(cards: Cards, gone: Iterable[str]) -> Cards:
    rest = list(cards)
    for card in gone:
        rest.remove(card)
    return tuple(rest)


def changed(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


class State(NamedTuple):
    phase: str  # "deal", "flip", "cut", "offer", "reveal", "declare" or "over"
    round: int
    turn: int  # the seat that acts, or whose face-down card is dealt or revealed
    knife: int  # who holds it
    table: Cards  # without the slice
    slice: Cards  # on offer
    served: tuple[int, ...]  # the seats that have had their cards this round
    cards: tuple[Cards, ...]  # by seat, face up
    face_down: tuple[str | None, ...]  # by seat: a card, "?" if it is unknown, or None
    scored: tuple[tuple[int, ...], ...]  # by seat and by source
    deck: Cards  # with each "?" that was dealt from it, since nobody can tell those apart
    discards: Cards
    old_seats: tuple[int, ...]  # whose face-down card was dealt before the deck was made anew
    old_cards: Cards  # what each "?" of those seats can be
    # The shipping that is under way or else the last one, by seat.
    turned_up: tuple[str | None, ...]
    declared: tuple[Cards, ...]
    last_shipping: tuple[Cards, ...]  # the cards that went into it; empty until it is complete

    @property
    def left(self) -> int:
        """How many cards the deck really holds."""
        return len(self.deck) + len(self.old_cards) - self.face_down.count(UNKNOWN)

    @property
    def waiting(self) -> int:
        """How many players are still to be served."""
        return len(self.cards) - len(self.served)

    def pool(self, seat: int) -> Cards:
        """The cards of which the seat's "?" is one, each as likely as any other."""
        return self.old_cards if seat in self.old_seats else self.deck

    def learning(self, seat: int, card: str) -> State:
        """The state once the seat's "?" is known to be this card."""
        return self._hiding(seat, card, without(self.pool(seat), [card]))

    def forgetting(self, seat: int) -> State:
        """The state for someone who cannot see the seat's face-down card."""
        card = self.face_down[seat]
        if card is None or card == UNKNOWN:
            return self
        return self._hiding(seat, UNKNOWN, in_order([*self.pool(seat), card]))

    def _hiding(self, seat: int, card: str, pool: Cards) -> State:
        face_down = changed(self.face_down, seat, card)
        if seat in self.old_seats:
            return self._replace(face_down=face_down, old_cards=pool)
        return self._replace(face_down=face_down, deck=pool)

    def giving(self, seat: int, cards: Cards) -> State:
        return self._replace(cards=changed(self.cards, seat, in_order(self.cards[seat] + cards)))

    def next_unserved(self, seat: int) -> int:
        """Clockwise from a seat, which itself comes last."""
        players = len(self.cards)
        later = ((seat + step) % players for step in range(1, players + 1))
        return next(other for other in later if other not in self.served)


class Shipment(NamedTuple):
    sets: dict[str, int]  # by colour
    leftovers: dict[str, int]  # by colour, wilds included
    points: dict[str, int]  # by source
    kept: Cards  # what carries over

    @property
    def total(self) -> int:
        return sum(self.points.values())


@dataclass(frozen=True)
class Parts(Game[State]):
    players: int = option(2, "players at the table", low=2, high=5)
    rounds: int = option(7, "rounds in a game", low=1, high=30)
    shipping_rounds: tuple[int, ...] = option(
        (3, 5, 7), "rounds that end with a shipping", low=1, high=30
    )
    max_slice: int = option(3, "most cards in a slice", low=1, high=5)
    knife: str = option("moves", "the knife, when a rival takes", choices=("moves", "stays"))
    flips_per_player: int = option(2, "cards flipped a round for each player", low=0, high=5)
    extra_flips: int = option(1, "cards flipped a round on top of those", low=0, high=15)
    face_down_cards: int = option(1, "face-down cards a player", low=0, high=1)
    yellow_cards: int = option(12, "yellow cards in the deck", low=0, high=50)
    red_cards: int = option(12, "red cards in the deck", low=0, high=50)
    blue_cards: int = option(12, "blue cards in the deck", low=0, high=50)
    green_cards: int = option(12, "green cards in the deck", low=0, high=50)
    wild_cards: int = option(2, "wild cards in the deck", low=0, high=10)
    bonus_cards: int = option(5, "bonus cards in the deck", low=0, high=30)
    yellow_set: int = option(2, "cards in a yellow set", low=1, high=8)
    red_set: int = option(3, "cards in a red set", low=1, high=8)
    blue_set: int = option(4, "cards in a blue set", low=1, high=8)
    green_set: int = option(5, "cards in a green set", low=1, high=8)
    yellow_points: int = option(3, "points for a yellow set", low=0, high=1000)
    red_points: int = option(6, "points for a red set", low=0, high=1000)
    blue_points: int = option(12, "points for a blue set", low=0, high=1000)
    green_points: int = option(18, "points for a green set", low=0, high=1000)
    bonus_points: int = option(2, "points for a bonus card", low=0, high=1000)
    leftover_points: tuple[int, ...] = option(
        (3, 1, 0, -3, -6),
        "points for 0, 1, 2, … left over; the last holds on",
        low=-1000,
        high=1000,
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        shippings, cards = self.shipping_rounds, len(self.all_cards())
        if list(shippings) != sorted(set(shippings)):
            raise ValueError(f"shipping_rounds must rise, with no round twice, not {shippings}.")
        if shippings[-1:] != (self.rounds,):
            fitting = (*(early for early in shippings if early < self.rounds), self.rounds)
            raise ValueError(
                f"shipping_rounds={shippings} must end with the last round, and "
                f"rounds={self.rounds}: try shipping_rounds={fitting}."
            )
        if not self.leftover_points:
            raise ValueError("leftover_points needs at least one number.")
        if not self.flips:
            raise ValueError("flips_per_player and extra_flips are both 0, so no card is flipped.")
        if cards <= self.players * self.face_down_cards:
            raise ValueError(
                f"yellow_cards to bonus_cards add up to {cards}, "
                f"which leaves no card to flip for players={self.players}."
            )

    @property
    def flips(self) -> int:
        """How many cards are flipped a round."""
        return self.flips_per_player * self.players + self.extra_flips

    def copies(self, kind: str) -> int:
        return int(getattr(self, f"{kind}_cards"))

    def set_size(self, colour: str) -> int:
        return int(getattr(self, f"{colour}_set"))

    def set_points(self, colour: str) -> int:
        return int(getattr(self, f"{colour}_points"))

    def leftover_score(self, most: int) -> int:
        return self.leftover_points[min(most, len(self.leftover_points) - 1)]

    def all_cards(self) -> Cards:
        return tuple(kind for kind in KINDS for _ in range(self.copies(kind)))

    def shipment(self, cards: Cards, declared: Cards = ()) -> Shipment:
        """What a player's cards do at a shipping, with their wilds declared as these colours."""
        sets, leftovers, kept = {}, {}, list[str]()
        for colour in COLOURS:
            plain, wilds, size = cards.count(colour), declared.count(colour), self.set_size(colour)
            sets[colour], leftovers[colour] = divmod(plain + wilds, size)
            kept += [colour] * min(plain, leftovers[colour])  # wilds go into sets first
        points = {colour: count * self.set_points(colour) for colour, count in sets.items()}
        points["bonus"] = cards.count("bonus") * self.bonus_points
        points["leftovers"] = self.leftover_score(max(leftovers.values()))
        return Shipment(sets, leftovers, points, tuple(kept))
