"""Tower's board."""

from collections.abc import Mapping

from gamecore.game import seat_name
from gamecore.games.tower.rules import Cards, Rules, fits, worth
from gamecore.view import View
from widgets import svg
from widgets.boards.base import Board, Scene
from widgets.markup import Markup, el, number

CARD_WIDTH, CARD_HEIGHT, STEP = 30, 40, 19


def number_card(x: float, y: float, card: int, numbers: int, fresh: bool = False) -> Markup:
    """Low cards are cool and high ones warm. The number sits low, where a stack leaves it seen."""
    tint = f"hsl({210 - 190 * card / max(numbers - 1, 1):.0f} 75% 87%)"
    face = svg.text(CARD_WIDTH / 2, 35, card, 17, "middle", fill=svg.PRINT, font_weight=700)
    return svg.card(x, y, CARD_WIDTH, CARD_HEIGHT, face, fill=tint, fresh=fresh)


def accepts(tower: Cards, numbers: int) -> str:
    if len(tower) < 2:
        return f"not {tower[0]}" if tower else "any"
    arrow = "▲" if tower[1] > tower[0] else "▼"
    fitting = [card for card in range(numbers) if fits(card, tower)]
    if not fitting:
        return f"{arrow} full"
    return f"{arrow} {fitting[0]}" + (f"–{fitting[-1]}" if len(fitting) > 1 else "")


class Drawing:
    def __init__(self, scene: Scene) -> None:
        assert isinstance(scene.view.game, Rules)
        self.scene, self.game, self.state = scene, scene.view.game, scene.view.state
        self.before = scene.before.state if scene.before else self.state
        hand = self.state.hand
        chosen = [int(pick) for pick in scene.picks if int(pick) in hand]
        self.held = chosen[-1] if chosen else hand[0] if hand else None

    def target(self, move: str, label: str, frame: tuple[float, ...], *content: object) -> Markup:
        """The content in a frame, which lights up and can be clicked if the move is legal."""
        if move not in self.scene.moves:
            return el("g", svg.box(*frame), content)
        return svg.clickable(label, svg.outline(*frame), content, move=move)

    def heading(self) -> list[Markup]:
        state = self.state
        doing = {
            "turn": "draw, or take a basket",
            "flip": "which card comes up?",
            "put": f"put the {self.held} in a basket",
            "place": "place each card",
        }
        words = "The game is over"
        if state.phase != "over":
            words = f"{seat_name(state.turn)}: {doing[state.phase]}"
        return [
            svg.text(2, 16, words, 15, font_weight=700),
            svg.muted(598, 16, f"Round {state.round} of {self.game.rounds}", 13, "end"),
        ]

    def deck(self, top: float) -> tuple[list[Markup], float]:
        state, left = self.state, sum(self.state.deck)
        words = "Draw" if "draw" in self.scene.moves else "Deck"
        back = svg.card_back(13, top + 7, 40, 50, left), svg.text(33, top + 73, words, 13, "middle")
        parts = [self.target("draw", f"Draw from the {left} cards left", (2, top, 62, 80), back)]
        for card, count in enumerate(state.deck):
            x, y = 74 + card % 10 * 38, top + 18 + card // 10 * 64
            face = el(
                "g", number_card(x + 3, y + 3, card, self.game.numbers), opacity=1 if count else 0.3
            )
            fresh = count != self.before.deck[card]
            tally = svg.text(
                x + 18, y + 57, f"×{count}", 12, "middle", font_weight=700 if fresh else None
            )
            if f"flip {card}" in self.scene.moves:
                label = f"Flip a {card}: {count} of the {left} cards"
                parts.append(self.target(f"flip {card}", label, (x, y, 36, 62), face, tally))
            else:
                parts += face, tally
        parts.append(svg.muted(77, top + 12, "Left in the deck"))
        return parts + self.hand(top), top + 26 + 64 * -(-self.game.numbers // 10)

    def hand(self, top: float) -> list[Markup]:
        hand, parts = self.state.hand, list[Markup]()
        if hand:
            title = "Just drawn" if self.state.phase == "put" else "To place"
            parts += svg.box(462, top, 136, 80), svg.muted(470, top + 15, title)
        step = min(40, 88 / max(len(hand) - 1, 1))
        choosing = self.scene.moves and len(set(hand)) > 1
        for at, card in enumerate(hand):
            x, held = 473 + at * step, card == self.held and at == hand.index(card)
            shape = number_card(x, top + (22 if held else 28), card, self.game.numbers, held)
            if choosing and at == hand.index(card):
                ring = svg.outline(
                    x - 3, top + 19, 36, 56, stroke_dasharray=None if held else "3 3"
                )
                shape = svg.clickable(f"Pick up the {card}", ring, shape, pick=str(card))
            parts.append(shape)
        return parts

    def baskets(self, top: float) -> tuple[list[Markup], float]:
        game, parts = self.game, []
        wanted = max(34 * game.basket_size + 14, 110)
        columns = max(min(game.players, int(598 // (wanted + 6))), 1)
        columns = -(-game.players // -(-game.players // columns))
        width = min(602 / columns - 6, max(wanted, 190))
        verb = "put" if self.state.phase == "put" else "take"
        for at, basket in enumerate(self.state.baskets):
            x, y = 2 + at % columns * (width + 6), top + at // columns * 76
            move, was = f"{verb} {at + 1}", list(self.before.baskets[at] or ())
            live = move in self.scene.moves
            title = f"{'Put in' if verb == 'put' else 'Take'} basket" if live else "Basket"
            content = [
                svg.text(x + 8, y + 17, f"{title} {at + 1}", 13, font_weight=600 if live else None)
            ]
            if basket is None:
                content.append(svg.muted(x + 8, y + 48, "taken", 13))
            for slot in range(game.basket_size if basket is not None else 0):
                left = x + 8 + slot * 34
                if slot >= len(basket):
                    content.append(
                        svg.box(left, y + 24, CARD_WIDTH, CARD_HEIGHT, rx=4, stroke_dasharray="3 3")
                    )
                    continue
                fresh = basket[: slot + 1].count(basket[slot]) > was.count(basket[slot])
                content.append(number_card(left, y + 24, basket[slot], game.numbers, fresh))
            label = f"{title} {at + 1}, which holds {_cards(basket or ())}"
            parts.append(self.target(move, label, (x, y, width, 70), content))
        return parts, top + 76 * -(-game.players // columns) + 2

    def seats(self, top: float) -> tuple[list[Markup], float]:
        game, parts = self.game, []
        columns = max(min(game.players, 602 // (46 * (game.towers + 1) + 14)), 1)
        columns = -(-game.players // -(-game.players // columns))
        width = 602 / columns - 6
        for first in range(0, game.players, columns):
            row = range(first, min(first + columns, game.players))
            tallest = max(3, *(len(tower) for seat in row for tower in self.state.towers[seat]))
            height = 108 + STEP * tallest
            for seat in row:
                parts.append(
                    svg.group(2 + (seat - first) * (width + 6), top, self.seat(seat, width, height))
                )
            top += height + 6
        return parts, top

    def seat(self, seat: int, width: float, height: float) -> list[Markup]:
        game, state = self.game, self.state
        moving = state.turn == seat and state.phase != "over"
        notes = [f"★ marker +{game.bonus}"] * (state.marker == seat)
        notes += ["out this round"] * (state.out[seat] and not moving and state.phase != "over")
        name = ("▶ " if moving else "") + self.scene.name(seat)
        frame = (
            {"stroke": svg.SEATS[seat], "stroke_opacity": 1, "stroke_width": 2.5} if moving else {}
        )
        parts = [
            svg.box(0, 0, width, height, **frame),
            svg.text(8, 19, svg.fit(name, width - 60, 14), 14, font_weight=700),
            svg.text(
                width - 8, 20, number(self.scene.view.scores()[seat]), 18, "end", font_weight=700
            ),
            svg.muted(8, 34, " · ".join(notes), 11),
        ]
        column, base = (width - 8) / (game.towers + 1), height - 76
        for at, tower in enumerate(state.towers[seat]):
            x, old = 4 + at * column, len(self.before.towers[seat][at])
            middle = x + column / 2
            content = [
                number_card(middle - 15, base - STEP * level, card, game.numbers, level >= old)
                for level, card in enumerate(tower)
            ]
            content.append(
                svg.text(middle, height - 22, accepts(tower, game.numbers), 11.5, "middle")
            )
            content.append(
                svg.muted(
                    middle,
                    height - 9,
                    f"{at + 1}: {number(worth(len(tower)), signed=True)}",
                    10.5,
                    "middle",
                )
            )
            move = f"place {self.held} on {at + 1}" if moving else ""
            label = f"Place the {self.held} on tower {at + 1}, which holds {_cards(tower)}"
            parts.append(self.target(move, label, (x + 1, 38, column - 2, height - 42), content))
        pile, x = state.trash[seat], 4 + game.towers * column
        middle, fresh = x + column / 2, len(pile) > len(self.before.trash[seat])
        count = svg.text(15, 26, f"×{len(pile)}", 13, "middle", fill=svg.PRINT, font_weight=700)
        content = [
            svg.card(middle - 15, base, CARD_WIDTH, CARD_HEIGHT, count, fill="#d5d7db", fresh=fresh)
        ] * bool(pile)
        content.append(svg.text(middle, height - 22, "trash", 11.5, "middle"))
        content.append(svg.muted(middle, height - 9, number(-worth(len(pile))), 10.5, "middle"))
        move, label = f"trash {self.held}" if moving else "", f"Trash the {self.held}"
        return [*parts, self.target(move, label, (x + 1, 38, column - 2, height - 42), content)]


def _cards(cards: Cards) -> str:
    return " ".join(map(str, cards)) or "nothing"


class TowerBoard(Board):
    def draw(self, scene: Scene) -> Markup:
        drawing = Drawing(scene)
        deck, top = drawing.deck(26)
        baskets, top = drawing.baskets(top)
        seats, top = drawing.seats(top)
        return svg.picture(top, self.describe(scene.view), drawing.heading(), deck, baskets, seats)

    def describe(self, view: View) -> str:
        baskets = ["taken" if basket is None else _cards(basket) for basket in view.baskets]
        parts = [super().describe(view), f"Round {view.round}. Baskets: {' / '.join(baskets)}."]
        if view.hand:
            parts.append(f"In hand: {_cards(view.hand)}.")
        for seat, towers in enumerate(view.towers):
            trash = f"{len(view.trash[seat])} in the trash"
            marker = ", the marker" * (view.marker == seat)
            parts.append(
                f"{seat_name(seat)}'s towers: {' / '.join(map(_cards, towers))}; {trash}{marker}."
            )
        return " ".join(parts)

    def builds(self, scene: Scene, move: str) -> bool:
        return move.startswith(("place", "trash"))

    def note(self, view: View, move: str, chances: Mapping[str, float]) -> str:
        verb, *rest = move.split()
        return f"holds {_cards(view.baskets[int(rest[0]) - 1])}" if verb in ("take", "put") else ""


BOARD = TowerBoard()
