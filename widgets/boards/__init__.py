"""Boards: one for each game, found by the game's name, and a plain one for any other game."""

from importlib import import_module
from typing import Any

from gamecore.game import Game
from gamecore.games import NAMES, game_class
from widgets.boards.base import Board
from widgets.boards.plain import PlainBoard


def board_for(game: Game[Any]) -> Board:
    """The game's own `board()` if it has one, else that of the built-in game that it extends."""
    own = getattr(game, "board", None)
    if callable(own):
        made: Board = own()
        return made
    for kind in type(game).__mro__:
        name = vars(kind).get("name")
        if name in NAMES and kind is game_class(name):
            found: Board = import_module(f"widgets.boards.{name}").BOARD
            return found
    return PlainBoard()
