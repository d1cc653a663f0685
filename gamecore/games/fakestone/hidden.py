"""Who sees what, guessing the rest, and naming what a real table left unknown."""

from collections.abc import Mapping
from dataclasses import dataclass
from random import Random

from gamecore.game import CHANCE, seat_name
from gamecore.games.fakestone import auction, model
from gamecore.games.fakestone.rules import Rules
from gamecore.games.fakestone.state import (
    END,
    SET_UP,
    UNKNOWN,
    State,
    changed,
    hand,
    read_seats,
    without,
)
from gamecore.view import View

TRIES = 200  # deals of the hidden coins, in search of one with which the top bidder can pay


def is_crook(state: State, seat: int | None) -> bool:
    return seat is not None and state.roles[seat : seat + 1] == ("crook",)


@dataclass(frozen=True)
class Hidden(Rules):
    def observe(self, state: State, seat: int | None) -> State:
        if state.phase in END[1:]:
            return state
        if not is_crook(state, seat):
            state = state._replace(
                roles=tuple(role if at == seat else UNKNOWN for at, role in enumerate(state.roles)),
                fakes=self.exposed(state) or (UNKNOWN,) * len(state.fakes),
            )
        hands = tuple(
            held if at == seat else known + (UNKNOWN,) * (len(held) - len(known))
            for at, (held, known) in enumerate(zip(state.hands, state.known, strict=True))
        )
        choices = tuple(own if at == seat else UNKNOWN for at, own in enumerate(state.choices))
        return state._replace(hands=hands, choices=choices)

    def observe_step(self, state: State, move: str, seat: int | None) -> str:
        match move.partition(" ")[0]:
            case "role" if seat != len(state.roles) and not is_crook(state, seat):
                return "role ?"
            case "fake" if not is_crook(state, seat):
                return "fake ?"
            case "deal" if seat != state.turn:
                return "deal ?"
            case "accuse" | "guard" if seat != state.turn:
                return "choose ?"
        return move

    def unknown(self, state: State, seat: int) -> bool:
        own = (*state.roles[seat : seat + 1], *state.hands[seat], *state.choices[seat : seat + 1])
        shared = is_crook(state, seat) and not self.revealing(state)
        return UNKNOWN in own or (shared and UNKNOWN in state.roles + state.fakes)

    def revealing(self, state: State) -> str | None:
        """What has come out and must be named: a "fake", a "role" or a "choice"."""
        crooks_look = state.phase in SET_UP and "crook" in state.roles
        if UNKNOWN in self.exposed(state):
            return "fake"
        if UNKNOWN in state.roles and (crooks_look or state.phase == "reveal"):
            return "role"
        return "choice" if state.phase == "reveal" else None

    def player(self, state: State) -> int | None:
        return CHANCE if self.revealing(state) else super().player(state)

    def outcomes(self, state: State) -> Mapping[str, int]:
        match self.revealing(state):
            case "fake":
                return {f"reveal fake {gem}": 1 for gem in self.cards.gem if gem not in state.fakes}
            case "role":
                who = seat_name(state.roles.index(UNKNOWN))
                return {f"reveal {who} {role}": n for role, n in self.roles_left(state).items()}
            case "choice":
                seat = state.choices.index(UNKNOWN)
                moves = self.charges(seat, state.roles[seat])
                return {f"reveal {seat_name(seat)} {move}": 1 for move in moves}
        return super().outcomes(state)

    def apply(self, state: State, move: str) -> State:
        if not move.startswith("reveal "):
            return super().apply(state, move)
        _, whose, what = move.split(" ", 2)
        if whose == "fake":
            return state._replace(fakes=self.cards.ordered((*without(state.fakes, UNKNOWN), what)))
        [seat] = read_seats(whose)
        if " " in what:
            state = self.chosen(state, seat, what)
        else:
            state = state._replace(roles=changed(state.roles, seat, what))
        return self.next_choice(state) if state.phase == "reveal" else state

    def sample(self, view: View, rng: Random) -> State:
        state: State = view.state
        cases = model.cases(self, state.roles, state.fakes, state.clues)
        [case] = rng.choices(cases, [case.chance for case in cases])
        fakes = [gem for gem in state.fakes if gem != UNKNOWN]
        for gem, chances in zip(self.cards.gem, case.draw, strict=True):
            fakes += [gem] * (rng.random() < chances[len(state.fakes) - len(fakes)])
        state = self._with_hands(state, rng)._replace(
            roles=case.roles, fakes=self.cards.ordered(fakes)
        )
        choices = tuple(
            model.likely_choice(self, state, seat, rng) if choice == UNKNOWN else choice
            for seat, choice in enumerate(state.choices)
        )
        state = state._replace(choices=choices)
        return self.next_choice(state) if state.phase == "reveal" else state

    def _with_hands(self, state: State, rng: Random) -> State:
        unseen, sale = list(self.unseen_coins(state).elements()), state.auction
        for _ in range(TRIES):
            cards = rng.sample(unseen, sum(held.count(UNKNOWN) for held in state.hands))
            hands = (hand(cards.pop() if c == UNKNOWN else c for c in held) for held in state.hands)
            world = state._replace(hands=tuple(hands))
            if not sale or sale.leader is None or state.phase == "give":
                break
            if auction.means(self, world, sale, sale.leader) >= sale.bid:
                break
        return world
