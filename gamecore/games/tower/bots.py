"""Tower's built-in bots, over arrays."""

from gamecore.games.tower import arrays as a
from gamecore.games.tower.raw import raw
from gamecore.games.tower.standard import SCRATCH, standard
from gamecore.kernel.driver import GREEDY, RANDOM
from gamecore.kernel.jit import Floats, Ints, Streams, hot, jit, part
from gamecore.kernel.streams import BOTS, below


@part
def _best_home(rules: Ints, s: Ints, card: int) -> int:
    """The tallest tower of the mover's that accepts the card, or -1."""
    best, tallest = -1, -1
    for tower in range(rules[a.TOWERS]):
        at = a.tower_at(s[a.TURN], tower)
        if s[at + a.ACCEPTS] >> card & 1 and s[at + a.HEIGHT] > tallest:
            best, tallest = tower, s[at + a.HEIGHT]
    return best


@part
def _greedy(rules: Ints, s: Ints) -> int:
    if s[a.PHASE] == a.PLACING:
        card = s[a.HAND + 1]
        tower = _best_home(rules, s, card)
        return int(a.THROW + 8 * card if tower < 0 else a.PLACE + 8 * card + 256 * tower)
    best, most = a.DRAW, -99
    putting = s[a.PHASE] == a.PUTTING
    for basket in range(rules[a.PLAYERS]):
        if s[a.ROOM if putting else a.FILLED] >> basket & 1:
            pile, useful = a.block(basket), 0
            for at in range(pile + 1, pile + 1 + s[pile]):
                useful += 1 if _best_home(rules, s, s[at]) >= 0 else -1
            if useful > most:
                best, most = (a.PUT if putting else a.TAKE) + 8 * basket, useful
    return a.DRAW if not putting and most < 2 and s[a.ROOM] else best


@hot
def decide(rules: Ints, weights: Floats, s: Ints, bot: int, rng: Streams, work: Floats) -> int:
    if bot == RANDOM:
        moves = raw(work.view(s.dtype)[SCRATCH:])
        return int(moves[below(rng, BOTS, a.list_moves(rules, s, moves))])
    if bot == GREEDY:
        return _greedy(raw(rules), raw(s))
    return standard(raw(rules), raw(weights), raw(s), raw(work))


@jit
def choose(rules: Ints, weights: Floats, s: Ints, bot: int, rng: Streams, work: Floats) -> int:
    return decide(rules, weights, s, bot, rng, work)
