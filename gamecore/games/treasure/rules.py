"""The rules of Treasure. Read them beside docs/rules/treasure.md; cards.py has the scoring."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from gamecore.game import CHANCE, Game
from gamecore.games.treasure.cards import (
    LETTERS,
    Cards,
    book_score,
    counterfeit_score,
    jade_score,
    ordered,
    spice_scores,
    suit,
    total,
    without,
)
from gamecore.options import option

Points = int | Fraction
MOST_OF_A_SUIT = 50


class Bid(NamedTuple):
    cards: int
    returns: bool = False

    @property
    def halves(self) -> int:
        """Twice what the bid counts as: a return takes off a half."""
        return 2 * self.cards - self.returns

    def __str__(self) -> str:
        return f"{self.cards} return" if self.returns else str(self.cards)


class State(NamedTuple):
    phase: str  # "flip", "bid", "take", "return" or "over"
    round: int
    turn: int  # the seat whose turn it is or, while cards are flipped, who will open
    deck: Cards  # the cards that are left, by suit
    table: Cards
    holdings: tuple[Cards, ...]  # by seat
    served: tuple[int, ...] = ()  # the seats that have had their cards this round
    passed: tuple[int, ...] = ()  # the seats that are out of this auction
    bid: Bid | None = None  # the standing bid
    bidder: int | None = None
    taken: Cards = ()  # while a return is due, the part of the bidder's holding that is new


@dataclass(frozen=True)
class Rules(Game[State]):
    players: int = option(2, "players at the table", low=2, high=4)
    rounds: int = option(7, "rounds in a game", low=1, high=100)
    cards_per_round: int = option(8, "cards flipped in a round", low=1, high=12)
    return_bids: bool = option(True, "whether a bid may promise to return a card")
    spice_awards: tuple[int, ...] = option((24, 12, 6), "points by spice rank", low=0, high=1000)
    rank_zero_spice: bool = option(False, "whether a player with no spice has a rank")
    book_awards: tuple[int, ...] = option(
        (1, 2, 5, 10, 20), "points for a set of 1, 2, … books, an entry a letter", low=0, high=1000
    )
    gold: tuple[int, ...] = option((1, 2, 3, 4, 5, 6, 7, 8), "the gold cards", low=1, high=20)
    counterfeits: tuple[int, ...] = option((2, 3, 4, 5, 6, 7), "the counterfeits", low=1, high=20)
    spice: tuple[int, ...] = option(
        (1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 4, 4, 4), "the spice cards", low=1, high=12
    )
    jade: int = option(12, "jade cards", low=0, high=MOST_OF_A_SUIT)
    book_copies: int = option(3, "books of each letter", low=0, high=5)
    wildbooks: int = option(1, "wild books", low=0, high=3)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not 1 <= len(self.book_awards) <= len(LETTERS):
            raise ValueError(f"book_awards needs 1 to {len(LETTERS)} entries, one for each letter.")
        for name in ("gold", "counterfeits", "spice"):
            if len(getattr(self, name)) > MOST_OF_A_SUIT:
                raise ValueError(f"{name} may list at most {MOST_OF_A_SUIT} cards.")
        needed, cards = self.rounds * self.cards_per_round, sum(self.pack.values())
        if needed > cards:
            raise ValueError(
                f"rounds={self.rounds} with cards_per_round={self.cards_per_round} "
                f"needs {needed} cards, but the deck has {cards}."
            )

    @cached_property
    def pack(self) -> dict[str, int]:
        """Every different card, in order, with its number of copies."""
        numbered = {"gold": self.gold, "counterfeit": self.counterfeits, "spice": self.spice}
        cards = [f"{name}{number}" for name, numbers in numbered.items() for number in numbers]
        cards += [f"book{letter}" for letter in LETTERS[: len(self.book_awards)]] * self.book_copies
        return dict(Counter(ordered(cards + ["jade"] * self.jade + ["wildbook"] * self.wildbooks)))

    def initial(self) -> State:
        return State("flip", 1, 0, tuple(Counter(self.pack).elements()), (), ((),) * self.players)

    def player(self, state: State) -> int | None:
        if state.phase == "over":
            return None
        return CHANCE if state.phase == "flip" else state.turn

    def moves(self, state: State) -> list[str]:
        if state.phase == "return":
            return [f"return {card}" for card in self.returnable(state, state.turn)]
        if state.phase == "take" and state.bid:
            ways = dict.fromkeys(combinations(state.table, state.bid.cards))
            return [f"take {' '.join(cards)}" for cards in ways]
        bids = [f"bid {bid}" for bid in self.bids(state)]
        return ["pass", *bids] if state.bid else bids

    def bids(self, state: State) -> list[Bid]:
        """The bids that the player to move may make, from the lowest up."""
        may_return = self.return_bids and self.returnable(state, state.turn)
        bids = [
            Bid(cards, returns)
            for cards in range(1, len(state.table) + 1)
            for returns in ((True, False) if may_return else (False,))
        ]
        return [bid for bid in bids if not state.bid or bid.halves < state.bid.halves]

    def returnable(self, state: State, seat: int) -> list[str]:
        """The different cards that a seat could put back. In round 1 there are none."""
        held = without(state.holdings[seat], state.taken if seat == state.bidder else ())
        return [card for card in dict.fromkeys(held) if suit(card) != "counterfeit"]

    def outcomes(self, state: State) -> dict[str, int]:
        return {f"flip {card}": left for card, left in Counter(state.deck).items()}

    def apply(self, state: State, move: str) -> State:
        match move.split():
            case ["flip", card]:
                return self.flip(state, card)
            case ["bid", cards, *returns]:
                bid = Bid(int(cards), bool(returns))
                return self.go_round(state._replace(bid=bid, bidder=state.turn))
            case ["pass"]:
                passed = tuple(sorted((*state.passed, state.turn)))
                return self.go_round(state._replace(passed=passed))
            case ["take", *cards]:
                return self.take(state, tuple(cards))
            case ["return", card]:
                return self.serve(self.put_back(state, card))
        raise ValueError(f"{move!r} is no move of Treasure.")

    def flip(self, state: State, card: str) -> State:
        deck, table = without(state.deck, [card]), ordered((*state.table, card))
        phase = "bid" if len(table) == self.cards_per_round else "flip"
        return state._replace(phase=phase, deck=deck, table=table)

    def clockwise(self, seat: int, skipped: tuple[int, ...]) -> int:
        """The next seat that is not skipped."""
        seats = ((seat + later) % self.players for later in range(1, self.players + 1))
        return next(other for other in seats if other not in skipped)

    def go_round(self, state: State) -> State:
        """The turn comes back to the bidder only once all the others have passed."""
        turn = self.clockwise(state.turn, state.served + state.passed)
        return state._replace(turn=turn, phase="take" if turn == state.bidder else "bid")

    def take(self, state: State, cards: Cards) -> State:
        state = self.hand_over(state, state.turn, cards)
        if state.bid and state.bid.returns:
            return state._replace(phase="return", taken=cards)
        return self.serve(state)

    def hand_over(self, state: State, seat: int, cards: Cards) -> State:
        holdings = list(state.holdings)
        holdings[seat] = ordered(holdings[seat] + cards)
        return state._replace(table=without(state.table, cards), holdings=tuple(holdings))

    def put_back(self, state: State, card: str) -> State:
        holdings = list(state.holdings)
        holdings[state.turn] = without(holdings[state.turn], [card])
        return state._replace(table=ordered((*state.table, card)), holdings=tuple(holdings))

    def serve(self, state: State) -> State:
        """Close the auction. The next unserved player opens another, or the next round."""
        served = tuple(sorted((*state.served, state.turn)))
        turn = self.clockwise(state.turn, served)
        state = State("bid", state.round, turn, state.deck, state.table, state.holdings)
        if state.table and len(served) < self.players - 1:
            return state._replace(served=served)
        state = self.hand_over(state, turn, state.table)
        if state.round == self.rounds:
            return state._replace(phase="over")
        return state._replace(phase="flip", round=state.round + 1)

    def categories(self, holdings: tuple[Cards, ...]) -> dict[str, list[Points]]:
        """What each holding scores in each category."""
        spice = [total(cards, "spice") for cards in holdings]
        return {
            "gold": [total(cards, "gold") for cards in holdings],
            "counterfeit": [counterfeit_score(cards) for cards in holdings],
            "spice": spice_scores(spice, self.spice_awards, self.rank_zero_spice),
            "jade": [jade_score(cards.count("jade")) for cards in holdings],
            "books": [book_score(cards, self.book_awards) for cards in holdings],
        }

    def scores(self, state: State) -> list[Points]:
        sums = map(sum, zip(*self.categories(state.holdings).values(), strict=True))
        return [int(score) if score.denominator == 1 else score for score in sums]
