"""All that a person sees: boards, charts, the explorer, exercises and reports."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from widgets.boards.base import Board, Scene
    from widgets.charts import plot
    from widgets.classroom.handouts import worksheets
    from widgets.classroom.pooling import pool
    from widgets.decision_tree import tree
    from widgets.display import show
    from widgets.exercises import exercise
    from widgets.explorer import explore
    from widgets.own_table import real_table
    from widgets.paper import printable
    from widgets.playing import play
    from widgets.practice import puzzles, retry
    from widgets.saves import learner
    from widgets.sliders import vary
    from widgets.workbench import workshop

__all__ = [
    "Board",
    "Scene",
    "exercise",
    "explore",
    "learner",
    "play",
    "plot",
    "pool",
    "printable",
    "puzzles",
    "real_table",
    "retry",
    "show",
    "tree",
    "vary",
    "worksheets",
    "workshop",
]

# Loaded on first use, so that the `gamecore` command starts at once.
_HOMES = {
    "Board": "boards.base",
    "Scene": "boards.base",
    "exercise": "exercises",
    "explore": "explorer",
    "learner": "saves",
    "play": "playing",
    "plot": "charts",
    "pool": "classroom.pooling",
    "printable": "paper",
    "puzzles": "practice",
    "real_table": "own_table",
    "retry": "practice",
    "show": "display",
    "tree": "decision_tree",
    "vary": "sliders",
    "worksheets": "classroom.handouts",
    "workshop": "workbench",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'widgets' has no attribute {name!r}")
    return getattr(import_module(f"widgets.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
