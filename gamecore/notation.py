"""Reading moves forgivingly."""

import re
import unicodedata
from collections.abc import Sequence
from difflib import get_close_matches

from gamecore.errors import NotationError, brief, listed


def tidy(text: str) -> str:
    """The text without what reading forgives: case, extra spaces, commas, full width.

    >>> tidy("  Ｃｕｔ red,RED、 blue")
    'cut red red blue'
    """
    folded = unicodedata.normalize("NFKC", text).casefold()
    return " ".join(re.sub("[,、]", " ", folded).split())


def unreadable(words: Sequence[str], examples: Sequence[str]) -> NotationError:
    """The error for words that fit none of the shapes that the examples show."""
    verbs = {example.split()[0] for example in examples}
    close = get_close_matches(words[0][:40], sorted(verbs), n=1) if words else []
    like = [repr(example) for example in examples if not close or example.split()[0] in close]
    advice = "did you mean a move like" if close else "moves look like"
    ending = "?" if close else "."
    return NotationError(f"Cannot read {brief(' '.join(words))}: {advice} {listed(like)}{ending}")
