"""From what someone typed to a legal move, or to the reason why it is none."""

from collections.abc import Sequence
from typing import Any

from gamecore.errors import IllegalMoveError, NotationError, brief, listed
from gamecore.game import Game, Step, defines
from gamecore.notation import tidy, unreadable

LONGEST = 2000


def find_move(game: Game[Any], text: object, moves: Sequence[str]) -> str | None:
    """The one of `moves` that the text spells, if any."""
    if not isinstance(text, str):
        raise NotationError(f"A move is text, not {brief(text)}.")
    if text in moves:
        return text
    wanted = tidy(_parsed(game, text))
    return next((move for move in moves if tidy(move) == wanted), None)


def read_move(
    game: Game[Any], state: Any, text: str, moves: Sequence[str], history: Sequence[Step] = ()
) -> str:
    """As `find_move`, but raises with the reason."""
    found = find_move(game, text, moves)
    if found is not None:
        return found
    move = _parsed(game, text)
    if game.player(state) is None:
        raise IllegalMoveError(f"Cannot play {brief(move)}: the game is over.")
    if not defines(game, "parse"):
        verbs = {tidy(known).split()[0] for known in [*moves, *(step.move for step in history)]}
        if move.split()[0] not in verbs:
            raise unreadable(move.split(), moves)
    reason = game.why_illegal(state, move) or "it is not legal now"
    raise IllegalMoveError(f"Cannot play {brief(move)}: {reason} (legal: {listed(moves)}).")


def _parsed(game: Game[Any], text: str) -> str:
    if len(text) > LONGEST:
        raise NotationError(f"Cannot read {brief(text)}: it is far too long for a move.")
    words = tidy(text).split()
    if not words:
        raise NotationError("Cannot read an empty move.")
    return game.parse(words)
