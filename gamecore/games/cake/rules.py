"""The rules of Cake. Read them beside docs/rules/cake.md."""

from dataclasses import dataclass
from itertools import combinations_with_replacement

from gamecore.game import CHANCE
from gamecore.games.cake.parts import (
    COLOURS,
    KINDS,
    SOURCES,
    UNKNOWN,
    Cards,
    Parts,
    State,
    changed,
    in_order,
    without,
)


@dataclass(frozen=True)
class Rules(Parts):
    def initial(self) -> State:
        empty = ((),) * self.players
        state = State(
            phase="deal",
            round=1,
            turn=0,
            knife=0,
            table=(),
            slice=(),
            served=(),
            cards=empty,
            face_down=(None,) * self.players,
            scored=((0,) * len(SOURCES),) * self.players,
            deck=self.all_cards(),
            discards=(),
            old_seats=(),
            old_cards=(),
            turned_up=(None,) * self.players,
            declared=empty,
            last_shipping=(),
        )
        return self.deal_to(state, 0)

    def player(self, state: State) -> int | None:
        if state.phase == "over":
            return None
        return CHANCE if state.phase in ("deal", "flip", "reveal") else state.turn

    def moves(self, state: State) -> list[str]:
        if state.phase == "offer":
            return ["take", "pass"]
        if state.phase == "declare":
            return [f"declare {colour}" for colour in COLOURS]
        return ["cut " + " ".join(cards) for cards in self.slices(state.table)]

    def slices(self, table: Cards) -> list[Cards]:
        """All that can be cut from a table, smallest first."""
        return [
            cards
            for size in range(1, self.max_slice + 1)
            for cards in combinations_with_replacement(dict.fromkeys(table), size)
            if all(cards.count(card) <= table.count(card) for card in cards)
        ]

    def outcomes(self, state: State) -> dict[str, int]:
        pile = state.pool(state.turn) if state.phase == "reveal" else state.deck
        return {f"{state.phase} {card}": pile.count(card) for card in KINDS if card in pile}

    def apply(self, state: State, move: str) -> State:
        match move.split():
            case ["deal", card]:
                return self.deal(state, card)
            case ["flip", card]:
                return self.flip(state, card)
            case ["cut", *cards]:
                return self.cut(state, in_order(cards))
            case ["take"]:
                return self.serve(state, state.turn)
            case ["pass"]:
                return self.offer_on(state)
            case ["reveal", card]:
                return self.turn_up(state.learning(state.turn, card))
            case ["declare", colour]:
                return self.declare(state, colour)
        raise ValueError(f"{move!r} is no move of Cake.")

    def scores(self, state: State) -> list[int]:
        return [sum(points) for points in state.scored]

    def winners(self, state: State) -> tuple[int, ...]:
        """The top score or, of several, the one nearest the knife."""
        from_knife = [(state.knife + later) % self.players for later in range(self.players)]
        return (max(from_knife, key=self.scores(state).__getitem__),)

    # Dealing and flipping.

    def deal_to(self, state: State, seat: int) -> State:
        if self.face_down_cards and seat < self.players and (state.left or state.discards):
            return self.restock(state)._replace(phase="deal", turn=seat)
        return self.flip_on(state)

    def deal(self, state: State, card: str) -> State:
        deck = state.deck if card == UNKNOWN else without(state.deck, [card])
        state = state._replace(deck=deck, face_down=changed(state.face_down, state.turn, card))
        return self.deal_to(state, state.turn + 1)

    def flip_on(self, state: State) -> State:
        if len(state.table) < self.flips and (state.left or state.discards):
            return self.restock(state)._replace(phase="flip", turn=state.knife)
        return self.cut_on(state)

    def flip(self, state: State, card: str) -> State:
        table = in_order([*state.table, card])
        return self.flip_on(state._replace(deck=without(state.deck, [card]), table=table))

    def restock(self, state: State) -> State:
        """A card is needed. If the deck is empty, the discards become the deck."""
        if state.left:
            return state
        # Whatever is still unseen of the old deck can only be lying face down.
        seats = tuple(seat for seat, card in enumerate(state.face_down) if card)
        old = state._replace(old_seats=seats, old_cards=state.deck)
        return old._replace(deck=state.discards, discards=())

    # Cutting and choosing.

    def cut_on(self, state: State) -> State:
        if state.table and state.waiting > 1:
            return state._replace(phase="cut", turn=state.knife)
        return self.end_round(state.giving(state.knife, state.table)._replace(table=()))

    def cut(self, state: State, cards: Cards) -> State:
        return self.offer_on(state._replace(table=without(state.table, cards), slice=cards))

    def offer_on(self, state: State) -> State:
        seat = state.next_unserved(state.turn)
        if seat == state.knife:
            return self.serve(state, seat)
        return state._replace(phase="offer", turn=seat)

    def serve(self, state: State, seat: int) -> State:
        state = state.giving(seat, state.slice)
        state = state._replace(slice=(), served=tuple(sorted((*state.served, seat))))
        if self.knife == "moves" or seat == state.knife:
            state = state._replace(knife=state.next_unserved(state.knife))
        return self.cut_on(state)

    def end_round(self, state: State) -> State:
        state = state._replace(served=())
        if state.round not in self.shipping_rounds:
            return self.flip_on(state._replace(round=state.round + 1))
        nothing, none = ((),) * self.players, (None,) * self.players
        return self.turn_up(state._replace(turned_up=none, declared=nothing, last_shipping=()))

    # Shipping.

    def turn_up(self, state: State) -> State:
        for seat, card in enumerate(state.face_down):
            if card and card != UNKNOWN:
                state = state.giving(seat, (card,))._replace(
                    face_down=changed(state.face_down, seat, None),
                    turned_up=changed(state.turned_up, seat, card),
                    old_seats=tuple(old for old in state.old_seats if old != seat),
                )
        if UNKNOWN in state.face_down:  # only at a real table, which must now name the card
            return state._replace(phase="reveal", turn=state.face_down.index(UNKNOWN))
        return self.declare_on(state)

    def declare_on(self, state: State) -> State:
        for seat, cards in enumerate(state.cards):
            if cards.count("wild") > len(state.declared[seat]):
                return state._replace(phase="declare", turn=seat)
        return self.ship(state)

    def declare(self, state: State, colour: str) -> State:
        mine = in_order([*state.declared[state.turn], colour])
        return self.declare_on(state._replace(declared=changed(state.declared, state.turn, mine)))

    def ship(self, state: State) -> State:
        state = state._replace(last_shipping=state.cards)
        for seat, cards in enumerate(state.cards):
            shipment = self.shipment(cards, state.declared[seat])
            points = zip(SOURCES, state.scored[seat], strict=True)
            total = tuple(so_far + shipment.points.get(source, 0) for source, so_far in points)
            state = state._replace(
                cards=changed(state.cards, seat, shipment.kept),
                scored=changed(state.scored, seat, total),
                discards=in_order(state.discards + without(cards, shipment.kept)),
            )
        if state.round == self.rounds:
            return state._replace(phase="over", turn=state.knife)
        return self.deal_to(state._replace(round=state.round + 1), 0)
