"""The rules of Tower. Read them beside docs/rules/tower.md."""

from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from gamecore.game import CHANCE, Game
from gamecore.options import option

T = TypeVar("T")
Cards = tuple[int, ...]


class State(NamedTuple):
    phase: str  # "turn", "flip", "put", "place" or "over"
    round: int
    turn: int  # the seat whose turn it is
    counts: tuple[int, ...]  # how many of each number are left in the deck
    baskets: tuple[Cards | None, ...]  # each in rising order; None once it is taken
    hand: Cards  # the card just flipped, or the taken cards still to be placed
    out: tuple[int, ...]  # the seats that have taken a basket this round
    towers: tuple[tuple[Cards, ...], ...]  # by seat, each from the bottom up
    trash: tuple[Cards, ...]  # by seat, in rising order
    marker: int | None  # who holds it

    @property
    def deck(self) -> Cards:
        """The cards that are left, in rising order."""
        return tuple(card for card, left in enumerate(self.counts) for _ in range(left))


def worth(cards: int) -> int:
    """What a tower of this many cards scores, and what a trash pile of this many costs.

    >>> [worth(cards) for cards in range(6)]
    [0, 1, 3, 6, 10, 15]
    """
    return cards * (cards + 1) // 2


def fits(card: int, tower: Cards) -> bool:
    """
    >>> [card for card in range(10) if fits(card, (1, 3))]
    [4, 5, 6, 7, 8, 9]
    """
    if len(tower) < 2:
        return card not in tower
    return card > tower[-1] if tower[1] > tower[0] else card < tower[-1]


def changed(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def added(cards: Cards, card: int) -> Cards:
    return tuple(sorted((*cards, card)))


@dataclass(frozen=True)
class Rules(Game[State]):
    players: int = option(2, "players at the table", low=2, high=6)
    rounds: int = option(5, "rounds in a game", low=1, high=100)
    towers: int = option(3, "towers a player", low=1, high=10)
    basket_size: int = option(3, "cards that a basket holds", low=1, high=15)
    bonus: int = option(5, "points for the marker", low=0, high=1000)
    bonus_height: int = option(5, "height that earns the marker", low=1, high=30)
    next_starter: str = option("last_taker", "who begins a round", choices=("last_taker", "rotate"))
    numbers: int = option(10, "different numbers in the deck, from 0 up", low=1, high=30)
    copies: int = option(9, "copies of each number", low=1, high=100)

    def __post_init__(self) -> None:
        super().__post_init__()
        needed, cards = self.rounds * self.players * self.basket_size, self.numbers * self.copies
        if needed > cards:
            raise ValueError(
                f"rounds={self.rounds} with players={self.players} and "
                f"basket_size={self.basket_size} could need {needed} cards, "
                f"but the deck has {cards}."
            )

    def initial(self) -> State:
        return State(
            phase="turn",
            round=1,
            turn=0,
            counts=(self.copies,) * self.numbers,
            baskets=((),) * self.players,
            hand=(),
            out=(),
            towers=(((),) * self.towers,) * self.players,
            trash=((),) * self.players,
            marker=None,
        )

    def player(self, state: State) -> int | None:
        if state.phase == "over":
            return None
        return CHANCE if state.phase == "flip" else state.turn

    def moves(self, state: State) -> list[str]:
        if state.phase == "place":
            return [move for card in sorted(set(state.hand)) for move in self.homes(state, card)]
        with_room = self.with_room(state)
        if state.phase == "put":
            return [f"put {number}" for number in with_room]
        takes = [f"take {number}" for number, basket in enumerate(state.baskets, 1) if basket]
        return ["draw", *takes] if with_room else takes

    def with_room(self, state: State) -> list[int]:
        """The numbers of the baskets that can hold another card."""
        return [
            number
            for number, basket in enumerate(state.baskets, 1)
            if basket is not None and len(basket) < self.basket_size
        ]

    def homes(self, state: State, card: int) -> list[str]:
        towers = enumerate(state.towers[state.turn], 1)
        places = [f"place {card} on {number}" for number, tower in towers if fits(card, tower)]
        return [*places, f"trash {card}"]

    def outcomes(self, state: State) -> dict[str, int]:
        return {f"flip {card}": left for card, left in enumerate(state.counts) if left}

    def apply(self, state: State, move: str) -> State:
        match move.split():
            case ["draw"]:
                return state._replace(phase="flip")
            case ["flip", card]:
                return self.flip(state, int(card))
            case ["put", basket]:
                return self.put(state, int(basket) - 1)
            case ["take", basket]:
                return self.take(state, int(basket) - 1)
            case ["place", card, "on", tower]:
                return self.place(state, int(card), int(tower) - 1)
            case ["trash", card]:
                return self.throw_away(state, int(card))
        raise ValueError(f"{move!r} is no move of Tower.")

    def flip(self, state: State, card: int) -> State:
        counts = changed(state.counts, card, state.counts[card] - 1)
        return state._replace(phase="put", counts=counts, hand=(card,))

    def put(self, state: State, basket: int) -> State:
        cards = added(state.baskets[basket] or (), state.hand[0])
        return self.end_turn(state._replace(baskets=changed(state.baskets, basket, cards), hand=()))

    def take(self, state: State, basket: int) -> State:
        return state._replace(
            phase="place",
            hand=state.baskets[basket] or (),
            baskets=changed(state.baskets, basket, None),
            out=added(state.out, state.turn),
        )

    def place(self, state: State, card: int, index: int) -> State:
        mine = state.towers[state.turn]
        tower = (*mine[index], card)
        if state.marker is None and len(tower) == self.bonus_height:
            state = state._replace(marker=state.turn)
        towers = changed(state.towers, state.turn, changed(mine, index, tower))
        return self.let_go(state._replace(towers=towers), card)

    def throw_away(self, state: State, card: int) -> State:
        trash = changed(state.trash, state.turn, added(state.trash[state.turn], card))
        return self.let_go(state._replace(trash=trash), card)

    def let_go(self, state: State, card: int) -> State:
        at = state.hand.index(card)
        state = state._replace(hand=state.hand[:at] + state.hand[at + 1 :])
        return state if state.hand else self.end_turn(state)

    def end_turn(self, state: State) -> State:
        for later in range(1, self.players + 1):
            seat = (state.turn + later) % self.players
            if seat not in state.out:
                return state._replace(phase="turn", turn=seat)
        if state.round == self.rounds:
            return state._replace(phase="over")
        return state._replace(
            phase="turn",
            round=state.round + 1,
            turn=state.round % self.players if self.next_starter == "rotate" else state.turn,
            baskets=((),) * self.players,
            out=(),
        )

    def scores(self, state: State) -> list[int]:
        return [
            sum(worth(len(tower)) for tower in state.towers[seat])
            + (self.bonus if state.marker == seat else 0)
            - worth(len(state.trash[seat]))
            for seat in range(self.players)
        ]
