"""Rules, bots and expected values for card games of chance.

>>> table = start("tower", players=3, deal=False)
>>> table.play("draw").chances()["flip 7"]
Fraction(1, 10)
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from gamecore.check import check_game
from gamecore.errors import BotError, IllegalMoveError, NotationError, RulesError, TooLargeError
from gamecore.game import CHANCE, Game, Step
from gamecore.match import Match, position, start
from gamecore.options import option
from gamecore.saved import load
from gamecore.view import View

if TYPE_CHECKING:
    from gamecore.analysis.bots import bot
    from gamecore.analysis.values import evaluate, explain
    from gamecore.playtest.simulation import simulate

__all__ = [
    "CHANCE",
    "BotError",
    "Game",
    "IllegalMoveError",
    "Match",
    "NotationError",
    "RulesError",
    "Step",
    "TooLargeError",
    "View",
    "bot",
    "check_game",
    "evaluate",
    "explain",
    "load",
    "option",
    "position",
    "simulate",
    "start",
]

# These need NumPy and pandas, which would make `import gamecore` slow.
_LAZY = {
    "bot": "analysis.bots",
    "evaluate": "analysis.values",
    "explain": "analysis.values",
    "simulate": "playtest.simulation",
}


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module 'gamecore' has no attribute {name!r}")
    return getattr(import_module(f"gamecore.{_LAZY[name]}"), name)


def __dir__() -> list[str]:
    return __all__
