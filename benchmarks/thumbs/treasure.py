"""Rules of thumb for Treasure, none of which should beat `standard`."""

from collections.abc import Callable
from random import Random

from gamecore import View
from gamecore.game import Bot
from gamecore.games.treasure.cards import face, ordered, suit
from gamecore.games.treasure.rules import Bid

Worth = Callable[[View, str], float]  # of a card on the table
Limit = Callable[[View, list[float]], int]  # the fewest cards to settle for, given their worths


def adds(view: View, card: str, seat: int | None = None) -> float:
    seat = view.turn if seat is None else seat
    game = view.game
    return float(game.scores(game.hand_over(view.state, seat, (card,)))[seat] - view.scores()[seat])


def waiting(view: View) -> int:
    return view.game.players - len(view.served)


def even_count(view: View, worths: list[float]) -> int:
    return max(len(worths) // waiting(view), 1)


def even_worth(view: View, worths: list[float]) -> int:
    """The fewest cards that are worth an even share of the table."""
    share = sum(worths) / waiting(view)
    return next((n for n in range(1, len(worths)) if sum(worths[:n]) >= share), len(worths))


def thumb(worth: Worth, limit: Limit, returns: bool = False) -> Bot:
    def play(view: View, rng: Random) -> str:
        game, moves = view.game, view.moves()
        if view.phase == "return":
            return max(
                moves, key=lambda m: game.scores(game.put_back(view.state, m[7:]))[view.turn]
            )
        worths = {card: worth(view, card) for card in view.table}
        cards = sorted(view.table, key=worths.__getitem__, reverse=True)
        if view.phase == "take":
            return " ".join(("take", *ordered(cards[: view.bid.cards])))
        fewest = limit(view, [worths[card] for card in cards])
        wanted = [f"bid {Bid(fewest)}", *[f"bid {Bid(fewest, True)}"] * returns, "pass"]
        return next(move for move in wanted if move in moves)

    return play


def favouring(*suits: str) -> Worth:
    return lambda view, card: adds(view, card) + 8 * (suit(card) in suits)


def price_list(view: View, card: str) -> float:
    prices = {"gold": face(card), "spice": 1.2 * face(card), "jade": 5, "book": 3.5, "wildbook": 7}
    return prices[suit(card)] if suit(card) in prices else adds(view, card)


def spiteful(view: View, card: str) -> float:
    """A card's worth to the mover, and what taking it denies the keenest rival."""
    rivals = [s for s in range(view.game.players) if s != view.turn and s not in view.served]
    return adds(view, card) + max(adds(view, card, seat) for seat in rivals)


THUMBS: dict[str, Bot] = {
    "always jade": thumb(favouring("jade"), even_worth),
    "always books": thumb(favouring("book", "wildbook"), even_worth),
    "always spice": thumb(favouring("spice"), even_count),
    "always first pick": thumb(adds, lambda view, worths: 1),
    "never undercut": thumb(adds, lambda view, worths: len(worths)),
    "half the worth": thumb(adds, even_worth),
    "price list": thumb(price_list, even_worth),
    "even share, then a return": thumb(price_list, even_count, returns=True),
    "deny the rival": thumb(spiteful, even_worth),
}
