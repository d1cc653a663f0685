"""Rules of thumb for Tower.

Each decides one thing by its rule and leaves the rest to `standard`, which is the hardest test:
if it loses, the rule itself is to blame.
"""

from random import Random

from gamecore import View, bot
from gamecore.game import Bot
from gamecore.games.tower.rules import Cards, fits

standard = bot("standard")


def _fitting(view: View, cards: Cards) -> int:
    towers = view.towers[view.turn]
    return sum(any(fits(card, tower) for tower in towers) for card in cards)


def _basket(view: View, move: str) -> Cards:
    return view.baskets[int(move.split()[1]) - 1]


def _net(view: View, move: str) -> int:
    """The cards of a basket that fit, less those that do not."""
    return 2 * _fitting(view, _basket(view, move)) - len(_basket(view, move))


def _best_take(view: View) -> str | None:
    takes = [move for move in view.moves() if move.startswith("take")]
    return max(takes, key=lambda move: _net(view, move), default=None)


def _may_draw(view: View) -> bool:
    return "draw" in view.moves()


def never_draw_twice(view: View, rng: Random) -> str:
    for step in reversed(view.history):
        if step.player == view.turn and step.move.startswith(("draw", "take")):
            if step.move == "draw" and _may_draw(view):
                return _best_take(view) or "draw"
            break
    return standard(view, rng)


def always_draw(view: View, rng: Random) -> str:
    return "draw" if _may_draw(view) else standard(view, rng)


def take_two_that_fit(view: View, rng: Random) -> str:
    if not _may_draw(view):
        return standard(view, rng)
    take = _best_take(view)
    return take if take and _net(view, take) >= 2 else "draw"


def wait_for_a_full_basket(view: View, rng: Random) -> str:
    move = standard(view, rng)
    early = move.startswith("take") and len(_basket(view, move)) < view.game.basket_size
    return "draw" if early and _may_draw(view) else move


def feed_my_basket(view: View, rng: Random) -> str:
    if view.phase != "put":
        return standard(view, rng)
    choose = max if _fitting(view, view.hand) else min
    return choose(view.moves(), key=lambda move: _net(view, move))


def spread_the_cards(view: View, rng: Random) -> str:
    if view.phase != "put":
        return standard(view, rng)
    return min(view.moves(), key=lambda move: len(_basket(view, move)))


def smallest_step(view: View, rng: Random) -> str:
    """Use up the fewest numbers, and start an empty tower near either end."""

    def step(move: str) -> float:
        _, card, _, number = move.split()
        tower = view.towers[view.turn][int(number) - 1]
        edge = min(int(card), view.game.numbers - 1 - int(card))
        return abs(int(card) - tower[-1]) if tower else edge + 1.5

    places = [move for move in view.moves() if move.startswith("place")]
    return min(places, key=step) if places else standard(view, rng)


def never_trash_what_fits(view: View, rng: Random) -> str:
    move = standard(view, rng)
    return smallest_step(view, rng) if move.startswith("trash") else move


def most_points_now(view: View, rng: Random) -> str:
    return bot("greedy" if view.phase == "place" else "standard")(view, rng)


THUMBS: dict[str, Bot] = {
    "never draw twice": never_draw_twice,
    "always draw": always_draw,
    "take two that fit": take_two_that_fit,
    "wait for a full basket": wait_for_a_full_basket,
    "feed my basket": feed_my_basket,
    "spread the cards": spread_the_cards,
    "smallest step": smallest_step,
    "never trash what fits": never_trash_what_fits,
    "most points now": most_points_now,
}
