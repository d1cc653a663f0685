"""Progress bars and notices. GAMECORE_QUIET=1 silences them."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from tqdm import tqdm

Listener = Callable[[str, int, int | None], None]

_listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


def quiet() -> bool:
    return os.environ.get("GAMECORE_QUIET", "") not in ("", "0")


def notice(text: str) -> None:
    listener = _listener.get()
    if listener:
        listener(text, 0, None)
    elif not quiet():
        print(text, file=sys.stderr, flush=True)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Send (what, done, total) to a function instead of the screen. It may raise to cancel."""
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def progress(what: str, total: int | None, unit: str = "games") -> Iterator[Callable[[int], None]]:
    """Yields a function that takes the amount just done. Short runs and inner runs show nothing."""
    listener, done = _listener.get(), 0
    hidden = quiet() or listener is not None
    with tqdm(
        desc=what, total=total, unit=f" {unit}", delay=1.5, leave=False, disable=hidden
    ) as bar:

        def advance(amount: int) -> None:
            nonlocal done
            done += amount
            bar.update(amount)
            if listener:
                listener(what, done, total)

        def inner(*_: object) -> None:
            advance(0)  # gives the listener its chance to cancel

        with listening(inner):
            yield advance
