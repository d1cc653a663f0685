"""Run the lessons, or those whose numbers are given, and store their outputs."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from gamecore.files import write_text

LESSONS = Path(__file__).parent.parent / "lessons"
WIDGET = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def run(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    with tempfile.TemporaryDirectory() as saves:
        os.environ["GAMECORE_SAVES"] = saves
        settings = {"kernel_name": "python3", "store_widget_state": False, "record_timing": False}
        NotebookClient(notebook, timeout=900, **settings).execute(cwd=saves)
    notebook.metadata = nbformat.from_dict(METADATA)
    for index, cell in enumerate(notebook.cells):
        cell.id = f"cell-{index}"
        # A cell that holds an answer is folded, so that only this first line shows.
        folded = cell.cell_type == "code" and cell.source.startswith(
            ("# Exercise", "# Guess", "# Setup")
        )
        cell.metadata = nbformat.from_dict({"jupyter": {"source_hidden": True}} if folded else {})
        for output in cell.get("outputs", []):
            # With no live widget to point to, a viewer shows the still picture.
            output.get("data", {}).pop(WIDGET, None)
    write_text(path, nbformat.writes(notebook) + "\n", overwrite=True)


def main(numbers: list[str]) -> None:
    os.environ["GAMECORE_QUIET"] = "1"
    os.environ["PATH"] = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    paths = [p for p in sorted(LESSONS.glob("*.ipynb")) if not numbers or p.name[:2] in numbers]
    if not paths:
        sys.exit(f"No lesson has a number among {numbers}.")
    subprocess.run(
        [sys.executable, "-m", "ruff", "format", "--quiet", *map(str, paths)], check=False
    )
    for path in paths:
        began = time.monotonic()
        run(path)
        print(f"{path.name}: {time.monotonic() - began:.1f} s")


if __name__ == "__main__":
    main(sys.argv[1:])
