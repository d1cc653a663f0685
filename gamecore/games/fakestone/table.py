"""FAKE STONE's options, and what they make of the cards on a table."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import cast

from gamecore.errors import unknown_name
from gamecore.game import Game
from gamecore.games.fakestone.cards import Cards, read_cards
from gamecore.games.fakestone.state import (
    UNKNOWN,
    Card,
    Coins,
    Gems,
    Hand,
    State,
    best_sets,
    changed,
    coins,
    payments,
    without,
)
from gamecore.options import option


@dataclass(frozen=True)
class Table(Game[State]):
    players: int = option(3, "players at the table", low=3, high=6)
    auctions: bool = option(False, "play with the auction cards")
    cards: Cards = option(cast("Cards", None), "a CSV or xlsx card list", file=True)  # noqa: RUF009
    fakes: int = option(3, "kinds that are fake", low=0, high=8)
    hand_limit: int = option(9, "cards that may be kept after a turn", low=1, high=30)
    market_multiplier: int = option(2, "a market gem's price, in costs", low=1, high=10)
    market_size: int = option(6, "gems in the first market", low=1, high=30)
    deck_size: int = option(0, "gems in play; 0 for the usual number", low=0, high=150)
    bank_size: int = option(5, "cards that start and stay in the bank", low=1, high=30)
    reshuffle_at: int = option(2, "cards in the coin deck at which it is refilled", low=0, high=30)
    start_coins: tuple[int, ...] = option((1, 2, 2), "each player's first coins", low=1, high=99)
    draws: int = option(2, "cards drawn in a turn", low=1, high=5)
    purchases: int = option(2, "gems that may be bought in a turn", low=1, high=5)
    merchants: int = option(5, "merchant role cards", low=0, high=12)
    crooks: int = option(2, "crook role cards", low=0, high=3)
    accusations: int = option(2, "players that a merchant may accuse", low=0, high=5)
    idle_rounds: int = option(2, "rounds with no gem drawn before one must be", low=1, high=5)

    def __post_init__(self) -> None:
        super().__post_init__()
        object.__setattr__(self, "cards", read_cards(self.cards))
        cards, table = self.cards, f"players={self.players}"
        gems, supply = sum(gem.copies for gem in cards.gems), dict(cards.coins)
        if self.merchants + self.crooks < self.players:
            raise ValueError(
                f"merchants={self.merchants} and crooks={self.crooks} "
                f"are too few roles for {table}."
            )
        if gems < self.gems_in_play:
            raise ValueError(
                f"The card list has {gems} gems, but the deck needs {self.gems_in_play} "
                f"for {table}: add gems, or set deck_size."
            )
        if self.market_size >= self.gems_in_play:
            raise ValueError(
                f"market_size={self.market_size} leaves nothing of a deck of {self.gems_in_play}."
            )
        if len(cards.gems) < self.fakes:
            raise ValueError(
                f"The card list has {len(cards.gems)} kinds, too few for fakes={self.fakes}."
            )
        for coin, each in Counter(self.start_coins).items():
            if supply.get(coin, 0) < each * self.players:
                raise ValueError(
                    f"The card list has {supply.get(coin, 0)} coins of {coin}, but "
                    f"start_coins={self.start_coins} needs {each * self.players} for {table}."
                )
        if sum(supply.values()) - len(self.start_coins) * self.players < self.bank_size:
            raise ValueError(
                f"The card list has too few coins left for bank_size={self.bank_size}."
            )
        if self.auctions and not cards.optional + cards.forced:
            raise ValueError("The card list has no auction cards, which auctions=True needs.")

    @property
    def gems_in_play(self) -> int:
        return self.deck_size or 37 + 5 * (self.players >= 5) + 5 * self.auctions

    def all_coins(self) -> dict[Card, int]:
        """The copies of each card that belongs to the coin deck."""
        extra = {"optional": self.cards.optional, "forced": self.cards.forced}
        return dict([*self.cards.coins, *(extra.items() if self.auctions else ())])

    def unseen_coins(self, state: State) -> Counter[Card]:
        """What the coin deck and the unknown cards in hands hold between them."""
        return Counter(self.all_coins()) - Counter(chain(state.bank, state.kept, *state.hands))

    def coins_left(self, state: State) -> int:
        """The size of the coin deck."""
        out = len(state.bank) + len(state.kept) + sum(map(len, state.hands))
        return sum(self.all_coins().values()) - out

    def unseen_gems(self, state: State) -> Counter[str]:
        """The gems in the deck and those left out of it, which nobody can tell apart."""
        seen = Counter(chain(state.market, state.drawn, state.lost, *state.gems))
        return Counter({gem.name: gem.copies for gem in self.cards.gems}) - seen

    def roles_left(self, state: State) -> Counter[str]:
        return Counter(merchant=self.merchants, crook=self.crooks) - Counter(state.roles)

    def may_hold(self, state: State, seat: int) -> Counter[Card]:
        """The hand, with each card that its unknown ones could be."""
        held = Counter(state.hands[seat])
        if unknown := held.pop(UNKNOWN, 0):
            held.update({card: min(n, unknown) for card, n in self.unseen_coins(state).items()})
        return held

    def ways_to_pay(self, state: State, seat: int, price: int) -> list[Coins]:
        held = state.hands[seat]
        ways = payments(tuple(sorted(coins(self.may_hold(state, seat).elements()))), price)
        return [way for way in ways if UNKNOWN not in held or covers(held, way)]

    def most_money(self, state: State, seat: int) -> int:
        """The sum of a hand's coins, or the most that it could be."""
        held = state.hands[seat]
        unseen = sorted(coins(self.unseen_coins(state).elements())) if UNKNOWN in held else []
        return sum(coins(held)) + sum(unseen[::-1][: held.count(UNKNOWN)])

    def seeming_money(self, state: State, seat: int) -> int:
        """What a hand looks worth to the others, with each hidden card taken for a usual coin."""
        hidden = len(state.hands[seat]) - len(state.known[seat])
        return sum(coins(state.known[seat])) + hidden * self.cards.usual_coin

    def cost(self, gem: str) -> int:
        return self.cards.gem[gem].cost

    def price(self, gem: str, in_market: bool) -> int:
        return self.cost(gem) * (self.market_multiplier if in_market else 1)

    def points(self, gem: str, fakes: Gems) -> int:
        return self.cost(gem) if gem in fakes else self.cards.gem[gem].value

    def bonus(self, gems: Gems, fakes: Gems) -> int:
        genuine = tuple(gem for gem in gems if gem not in fakes)
        return sum(found.bonus for found in best_sets(self.cards.sets, genuine))

    def score(self, gems: Sequence[str], fakes: Sequence[str] = ()) -> int:
        """What these gems score if those kinds are fake."""
        gems, fakes = tuple(gems), tuple(fakes)
        for gem in gems:
            if gem not in self.cards.gem:
                raise unknown_name("gem", gem, self.cards.gem)
        return sum(self.points(gem, fakes) for gem in gems) + self.bonus(gems, fakes)

    def gain(self, state: State, seat: int, gem: str) -> State:
        owned = self.cards.ordered((*state.gems[seat], gem))
        return state._replace(gems=changed(state.gems, seat, owned))

    def part_with(self, state: State, seat: int, gem: str) -> State:
        return state._replace(gems=changed(state.gems, seat, without(state.gems[seat], gem)))

    def hand_over(self, state: State, giver: int, taker: int, gem: str) -> State:
        return self.gain(self.part_with(state, giver, gem), taker, gem)


def covers(held: Hand, cards: Hand) -> bool:
    """Whether the hand has these cards, or enough unknown ones for the rest."""
    return (Counter(cards) - Counter(held)).total() <= held.count(UNKNOWN)
