"""Rules of thumb for FAKE STONE.

Each decides one thing by its rule and leaves the rest to `standard`, so that if it loses, the rule
itself is to blame.
"""

from dataclasses import replace
from random import Random

from gamecore import View, bot
from gamecore.game import Bot
from gamecore.games.fakestone import beliefs
from gamecore.games.fakestone.state import spell_seats

standard = bot("standard")


def _buys(view: View) -> list[tuple[str, str, bool, int]]:
    """Each purchase with its gem, whether that is the market's, and the sum paid."""
    offers = {move: view.game.purchase(move) for move in view.moves() if move.startswith("buy ")}
    return [(move, gem, market, sum(paid)) for move, (gem, market, paid) in offers.items()]


def _best(view: View, buys: list[tuple[str, str, bool, int]]) -> str:
    if not buys:
        return "done"
    return max(buys, key=lambda buy: (view.game.points(buy[1], view.fakes), -buy[3]))[0]


def one_of_each(view: View, rng: Random) -> str:
    if len(view.moves()) > 1 and view.phase == "draw":
        return "draw gem" if view.drew else "draw coin"
    return standard(view, rng)


def only_coins(view: View, rng: Random) -> str:
    return "draw coin" if "draw coin" in view.moves() else standard(view, rng)


def dearest_in_reach(view: View, rng: Random) -> str:
    return _best(view, _buys(view)) if view.phase == "buy" else standard(view, rng)


def never_pay_double(view: View, rng: Random) -> str:
    if view.phase == "buy" and view.left:
        return _best(view, [b for b in _buys(view) if not b[2] and b[1] not in view.fakes])
    return standard(view, rng)


def never_buy_a_fake(view: View, rng: Random) -> str:
    move = standard(view, rng)
    if move.startswith("buy ") and view.game.purchase(move)[0] in view.fakes:
        return _best(view, [buy for buy in _buys(view) if buy[1] not in view.fakes])
    return move


def one_fake_for_cover(view: View, rng: Random) -> str:
    fakes = [buy for buy in _buys(view) if buy[1] in view.fakes and buy[3] <= 3]
    if fakes and not set(view.gems[view.seat]) & set(view.fakes):
        return min(fakes, key=lambda buy: buy[3])[0]
    return never_buy_a_fake(view, rng)


def ignore_the_fakes(view: View, rng: Random) -> str:
    """A crook who buys just as a merchant would leaves no trace."""
    if view.phase not in ("draw", "buy"):
        return standard(view, rng)
    blind = view.state._replace(roles=("merchant",) * view.game.players)
    return standard(replace(view, state=blind), rng)


def never_accuse(view: View, rng: Random) -> str:
    return "accuse nobody" if "accuse nobody" in view.moves() else standard(view, rng)


def accuse_if_likelier_than_not(view: View, rng: Random) -> str:
    if "accuse nobody" not in view.moves():
        return standard(view, rng)
    chances = beliefs(view).crook
    likely = sorted((s for s, p in enumerate(chances) if p > 0.5), key=lambda s: -chances[s])
    return f"accuse {spell_seats(sorted(likely[: view.game.accusations]))}"


def never_guard(view: View, rng: Random) -> str:
    return "guard nobody" if "guard nobody" in view.moves() else standard(view, rng)


THUMBS: dict[str, Bot] = {
    "a coin, then a gem": one_of_each,
    "only coins": only_coins,
    "the dearest gem in reach": dearest_in_reach,
    "never pay double": never_pay_double,
    "never buy a fake": never_buy_a_fake,
    "one cheap fake for cover": one_fake_for_cover,
    "ignore the fakes": ignore_the_fakes,
    "never accuse": never_accuse,
    "accuse if likelier than not": accuse_if_likelier_than_not,
    "never guard": never_guard,
}
