"""A round of Tower by plain recursion in fractions. It shares no code with the library."""

from fractions import Fraction
from functools import cache


def triangle(count):
    return sum(range(count + 1))


def monotone(cards):
    return len(set(cards)) == len(cards) and list(cards) in (sorted(cards), sorted(cards)[::-1])


def put(items, index, item):
    return tuple(item if at == index else old for at, old in enumerate(items))


def solve(game, state, objective):
    """For each seat: the expected points, margin and win at the round's end."""
    seats, first = range(game.players), ("points", "margin", "win").index(objective)

    def best(seat, choices):
        return max(choices, key=lambda v: (v[seat][first], v[seat][1], v[seat][0], v[seat][2]))

    def result(towers, trash, marker):
        scores = [
            sum(triangle(len(tower)) for tower in towers[seat])
            - triangle(trash[seat])
            + (game.bonus if marker == seat else 0)
            for seat in seats
        ]
        top = max(scores)
        return tuple(
            (
                own,
                own - max(scores[:at] + scores[at + 1 :]),
                Fraction(own == top, scores.count(top)),
            )
            for at, own in enumerate(scores)
        )

    def pass_on(seat, playing, deck, baskets, held):
        if not playing:
            return result(*held)
        later = min(playing, key=lambda other: (other - seat - 1) % game.players)
        return turn(later, playing, deck, baskets, held)

    def room(baskets):
        return [at for at, b in enumerate(baskets) if b is not None and len(b) < game.basket_size]

    def putting(seat, card, playing, deck, baskets, held):
        ways = (put(baskets, at, tuple(sorted((*baskets[at], card)))) for at in room(baskets))
        return best(seat, [pass_on(seat, playing, deck, way, held) for way in ways])

    def drawing(seat, playing, deck, baskets, held):
        branches = [
            (Fraction(n, sum(deck)), putting(seat, c, playing, put(deck, c, n - 1), baskets, held))
            for c, n in enumerate(deck)
            if n
        ]
        return tuple(
            tuple(sum(p * values[who][measure] for p, values in branches) for measure in range(3))
            for who in seats
        )

    @cache
    def turn(seat, playing, deck, baskets, held):
        choices = [drawing(seat, playing, deck, baskets, held)] if room(baskets) else []
        for at, basket in enumerate(baskets):
            if basket:
                left = put(baskets, at, None)
                choices.append(placing(seat, basket, playing - {seat}, deck, left, held))
        return best(seat, choices)

    @cache
    def placing(seat, hand, playing, deck, baskets, held):
        if not hand:
            return pass_on(seat, playing, deck, baskets, held)
        (towers, trash, marker), choices = held, []
        for index, card in enumerate(hand):
            afters = []
            for at, tower in enumerate(towers[seat]):
                if monotone((*tower, card)):
                    won = marker is None and len(tower) + 1 == game.bonus_height
                    built = put(towers, seat, put(towers[seat], at, (*tower, card)))
                    afters.append((built, trash, seat if won else marker))
            afters.append((towers, put(trash, seat, trash[seat] + 1), marker))
            rest = hand[:index] + hand[index + 1 :]
            choices += [placing(seat, rest, playing, deck, baskets, after) for after in afters]
        return best(seat, choices)

    playing = frozenset(seat for seat in seats if seat not in state.out)
    held = state.towers, tuple(map(len, state.trash)), state.marker
    table = playing, state.counts, state.baskets, held
    if state.phase == "place":
        return placing(state.turn, state.hand, *table)
    if state.phase == "put":
        return putting(state.turn, state.hand[0], *table)
    return (drawing if state.phase == "flip" else turn)(state.turn, *table)
