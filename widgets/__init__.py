"""All that a person sees: boards, charts, the explorer, exercises and reports."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from widgets.charts import plot
    from widgets.decision_tree import tree
    from widgets.display import show
    from widgets.exercises import exercise
    from widgets.explorer import explore
    from widgets.saves import learner
    from widgets.sliders import vary

__all__ = ["exercise", "explore", "learner", "plot", "show", "tree", "vary"]

# Loaded on first use, so that the `gamecore` command starts at once.
_HOMES = {
    "exercise": "exercises",
    "explore": "explorer",
    "learner": "saves",
    "plot": "charts",
    "show": "display",
    "tree": "decision_tree",
    "vary": "sliders",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'widgets' has no attribute {name!r}")
    return getattr(import_module(f"widgets.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
