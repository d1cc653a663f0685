"""The rules of FAKE STONE. Read them beside docs/rules/fakestone.md.

The options are in table.py, the auctions in auction.py, and who sees what in hidden.py.
"""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations

from gamecore.game import CHANCE
from gamecore.games.fakestone import auction
from gamecore.games.fakestone.cards import FROM_MARKET
from gamecore.games.fakestone.state import (
    END,
    SET_UP,
    UNKNOWN,
    Gems,
    Hand,
    State,
    card,
    changed,
    hand,
    noted,
    read_seats,
    spell,
    spell_seats,
    to_bank,
    without,
)
from gamecore.games.fakestone.table import Table

BY_CHANCE = (*SET_UP, "keep", "deal", "flip", "reveal", "lose")
VERB_OF = {"merchant": "accuse", "crook": "guard"}


@dataclass(frozen=True)
class Rules(Table):
    def initial(self) -> State:
        hands, gems = (hand(self.start_coins),) * self.players, ((),) * self.players
        return State("bank", 1, 0, (), (), hands, hands, gems, (), (), self.gems_in_play)

    def player(self, state: State) -> int | None:
        if state.phase == "over":
            return None
        return CHANCE if state.phase in BY_CHANCE else (state.auction or state).turn

    def moves(self, state: State) -> list[str]:
        if state.auction:
            return auction.moves(self, state, state.auction)
        match state.phase:
            case "draw":
                return [f"draw {deck}" for deck in self.decks(state)]
            case "buy":
                return [*self.buys(state), *auction.openings(self, state), "done"]
            case "discard":
                return [f"discard {held}" for held in hand(self.may_hold(state, state.turn))]
            case "accuse":
                role = state.roles[state.turn]
                roles = self.roles_left(state) if role == UNKNOWN else [role]
                return [move for role in roles for move in self.charges(state.turn, role)]
        _, crook = self.claims(state)[state.settled]
        return [f"take {gem}" for gem in dict.fromkeys(state.gems[crook])]

    def outcomes(self, state: State) -> Mapping[str, int]:
        match state.phase:
            case "bank":
                return {
                    f"bank {c}": n
                    for c, n in self.unseen_coins(state).items()
                    if isinstance(c, int)
                }
            case "role":
                return {f"role {role}": n for role, n in self.roles_left(state).items()}
            case "fake":
                return {f"fake {gem}": 1 for gem in self.cards.gem if gem not in state.fakes}
            case "keep":
                return Counter(f"keep {held}" for held in state.bank)
            case "deal":
                return {f"deal {held}": n for held, n in self.unseen_coins(state).items()}
            case "lose":
                return Counter(f"lose {gem}" for gem in state.gems[state.turn])
        return {f"flip {gem}": n for gem, n in self.unseen_gems(state).items()}

    def apply(self, state: State, move: str) -> State:
        verb, _, rest = move.partition(" ")
        if state.auction:
            return auction.apply(self, state, state.auction, verb, rest)
        if state.phase in SET_UP:
            return self.set_up(state, rest)
        match verb:
            case "keep":
                bank, kept = without(state.bank, card(rest)), hand((*state.kept, card(rest)))
                return self.refill(state._replace(bank=bank, kept=kept))
            case "draw":
                phase = "flip" if rest == "gem" else "deal"
                return state._replace(phase=phase, drew=(*state.drew, rest))
            case "deal":
                held = hand((*state.hands[state.turn], card(rest)))
                return self.next_draw(state._replace(hands=changed(state.hands, state.turn, held)))
            case "flip":
                drawn = self.cards.ordered((*state.drawn, rest))
                return self.next_draw(state._replace(drawn=drawn, left=state.left - 1, idle=0))
            case "auction":
                return auction.start(self, state, rest)
            case "buy":
                return self.buy(state, *self.purchase(move))
            case "done":
                return self.stop_buying(state)
            case "discard":
                return self.end_turn(to_bank(state, state.turn, (card(rest),)))
            case "accuse" | "guard" | "choose":
                return self.next_choice(self.chosen(state, state.turn, move))
            case "take" | "lose":
                return self.surrender(state, rest)
        raise ValueError(f"{move!r} is no move of FAKE STONE.")

    def set_up(self, state: State, what: str) -> State:
        if state.phase == "bank":
            state = state._replace(bank=hand((*state.bank, int(what))))
        elif state.phase == "role":
            state = state._replace(roles=(*state.roles, what))
        elif state.phase == "fake":
            state = state._replace(fakes=self.cards.ordered((*state.fakes, what)))
        else:
            market = self.cards.ordered((*state.market, what))
            state = state._replace(market=market, left=state.left - 1)
        due = self.still_to_set_up(state)
        return state._replace(phase=due[0]) if due else self.next_draw(state)

    def still_to_set_up(self, state: State) -> list[str]:
        piles = state.bank, state.roles, state.fakes, state.market
        sizes = self.bank_size, self.players, self.fakes, self.market_size
        return [p for p, pile, size in zip(SET_UP, piles, sizes, strict=True) if len(pile) < size]

    # A turn.

    def decks(self, state: State) -> list[str]:
        """The decks that may be drawn from."""
        must_be_gem = state.left and state.idle >= self.idle_rounds * self.players
        coin = self.coins_left(state) > 0 and not must_be_gem
        return ["gem"] * (state.left > 0) + ["coin"] * coin

    def next_draw(self, state: State) -> State:
        if len(state.drew) == self.draws:
            return state._replace(phase="buy")
        if self.coins_left(state) <= self.reshuffle_at and len(state.bank) > self.bank_size:
            return state._replace(phase="keep")
        return state._replace(phase="draw" if self.decks(state) else "buy")

    def refill(self, state: State) -> State:
        """Once the cards that stay are picked, the rest of the bank is part of the deck."""
        if len(state.kept) < self.bank_size:
            return state
        return self.next_draw(state._replace(bank=state.kept, kept=()))

    def buys(self, state: State) -> list[str]:
        return [
            f"buy {gem}{FROM_MARKET * in_market} with {spell(way)}"
            for gems, in_market in ((state.drawn, False), (state.market, True))
            for gem in dict.fromkeys(gems)
            for way in self.ways_to_pay(state, state.turn, self.price(gem, in_market))
        ]

    def purchase(self, move: str) -> tuple[str, bool, Hand]:
        """The gem of a `buy` move, whether it is the market's, and the coins."""
        what, _, paid = move.removeprefix("buy ").rpartition(" with ")
        gem = what if what in self.cards.gem else what.removesuffix(FROM_MARKET)
        return gem, gem != what, tuple(map(card, paid.split()))

    def buy(self, state: State, gem: str, in_market: bool, paid: Hand) -> State:
        if in_market:
            state = state._replace(market=without(state.market, gem))
        else:
            state = state._replace(drawn=without(state.drawn, gem))
        state = noted(state, state.turn, "picked" if in_market else "bought", gem)
        state = self.gain(to_bank(state, state.turn, paid), state.turn, gem)
        state = state._replace(bought=state.bought + 1)
        return self.stop_buying(state) if state.bought == self.purchases else state

    def stop_buying(self, state: State) -> State:
        for gem in state.drawn if state.bought < self.purchases else ():
            if self.seeming_money(state, state.turn) >= self.cost(gem):
                state = noted(state, state.turn, "passed", gem)
        market = self.cards.ordered(state.market + state.drawn)
        return self.end_turn(state._replace(market=market, drawn=()))

    def end_turn(self, state: State) -> State:
        if len(state.hands[state.turn]) > self.hand_limit:
            return state._replace(phase="discard")
        turn, idle = (state.turn + 1) % self.players, state.idle + ("gem" not in state.drew)
        state = state._replace(turn=turn, round=state.round + (turn == 0), idle=idle)
        state = state._replace(drew=(), bought=0, auctioned=False)
        if state.left or turn:
            return self.next_draw(state)
        empty = ((),) * self.players  # coins score nothing, so they go back unseen
        return state._replace(phase="accuse", hands=empty, known=empty)

    # The end.

    def charges(self, seat: int, role: str) -> list[str]:
        """What a seat may choose in that role."""
        others = [other for other in range(self.players) if other != seat]
        return [
            f"{VERB_OF[role]} {spell_seats(seats)}"
            for size in range(1 + (1 if role == "crook" else self.accusations))
            for seats in combinations(others, size)
        ]

    def chosen(self, state: State, seat: int, move: str) -> State:
        verb, _, whom = move.partition(" ")
        if verb == "choose":
            return state._replace(choices=changed(state.choices, seat, UNKNOWN))
        return state._replace(
            roles=changed(state.roles, seat, "crook" if verb == "guard" else "merchant"),
            choices=changed(state.choices, seat, read_seats(whom)),
        )

    def next_choice(self, state: State) -> State:
        if len(state.choices) < self.players:
            return state._replace(turn=len(state.choices))
        if UNKNOWN in state.choices + state.roles:
            return state._replace(phase="reveal", turn=0)
        return self.settle(state)

    def claims(self, state: State) -> list[tuple[int, int]]:
        """Who takes a gem from whom, in order. `CHANCE` takes those that are discarded."""
        crook = [role == "crook" for role in state.roles]
        named = [choice if isinstance(choice, tuple) else () for choice in state.choices]
        takes, losses = [], []
        for seat, others in enumerate(named):
            for other in others:
                if crook[seat]:
                    losses += [(CHANCE, seat)] * (crook[other] or seat not in named[other])
                elif not crook[other]:
                    losses.append((CHANCE, seat))
                elif seat not in named[other]:
                    takes.append((seat, other))
        return takes + losses

    def settle(self, state: State) -> State:
        claims = self.claims(state)
        for at, (taker, loser) in enumerate(claims):
            if at >= state.settled and state.gems[loser]:
                phase, turn = ("lose", loser) if taker == CHANCE else ("take", taker)
                return state._replace(phase=phase, turn=turn, settled=at)
        return state._replace(phase="over", turn=0, settled=len(claims))

    def surrender(self, state: State, gem: str) -> State:
        taker, loser = self.claims(state)[state.settled]
        state = self.part_with(state, loser, gem)._replace(settled=state.settled + 1)
        if taker == CHANCE:
            return self.settle(state._replace(lost=self.cards.ordered((*state.lost, gem))))
        return self.settle(self.gain(state, taker, gem))

    def exposed(self, state: State) -> Gems:
        """The fakes that everyone knows of."""
        return state.fakes if state.phase in END else ()

    def scores(self, state: State) -> list[int]:
        return [self.score(gems, self.exposed(state)) for gems in state.gems]
