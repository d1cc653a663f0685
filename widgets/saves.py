"""Where a learner's answers and games are kept, apart by name."""

import json
import os
import re
import unicodedata
from hashlib import sha256
from pathlib import Path
from typing import Any

from gamecore.errors import brief
from gamecore.files import read_bytes, write_text

VERSION = 1
_name = ""


def learner(name: str | None = None) -> Path:
    """The folder of saved answers and games. Given a name, switch to that learner's own first.

    Names keep apart pupils who share one account. They are no passwords.
    """
    global _name
    if name is not None:
        if not isinstance(name, str) or len(name) > 80:
            raise ValueError(f"A learner's name is text of up to 80 characters, not {brief(name)}.")
        _name = " ".join(unicodedata.normalize("NFKC", name).casefold().split())
    root = Path(os.environ.get("GAMECORE_SAVES") or Path.home() / "gamecore-saves")
    if not _name:
        return root
    # The digest keeps names apart that differ only in what a folder's name cannot hold.
    readable = re.sub(r"\W+", "-", _name).strip("-")[:40]
    return root / "learners" / f"{readable}-{sha256(_name.encode()).hexdigest()[:6]}"


def read_record(path: Path, kind: str) -> dict[str, Any] | None:
    """A small versioned JSON file of ours, or None if there is none yet."""
    if not path.exists():
        return None
    try:
        data = json.loads(read_bytes(path, 5_000_000))
        if data["format"] != f"gamecore {kind}" or not isinstance(data["version"], int):
            raise KeyError
    except (ValueError, KeyError, TypeError, RecursionError):
        raise ValueError(
            f"{path} is damaged. It is left as it is; move it away to go on."
        ) from None
    if data["version"] > VERSION:
        raise ValueError(f"{path} was saved by a newer gamecore, so update gamecore.")
    return dict(data)


def write_record(path: Path, kind: str, content: dict[str, Any]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    data = {"format": f"gamecore {kind}", "version": VERSION, **content}
    write_text(path, json.dumps(data, ensure_ascii=False, indent=1) + "\n", overwrite=True)
