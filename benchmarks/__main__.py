"""python -m benchmarks [NAME ...] runs those benchmarks, or all. Keep the machine idle."""

import os
import subprocess
import sys
from pathlib import Path

from gamecore.errors import unknown_name

FOLDER = Path(__file__).parent
NAMES = sorted(
    p.stem for p in FOLDER.glob("[a-z]*.py") if "__main__" in p.read_text(encoding="utf-8")
)

for name in sys.argv[1:]:
    if name not in NAMES:
        sys.exit(str(unknown_name("benchmark", name, NAMES)))
for name in sys.argv[1:] or NAMES:
    print(f"\n## {name}", flush=True)
    command = [sys.executable, "-m", f"benchmarks.{name}"]
    subprocess.run(command, cwd=FOLDER.parent, env=os.environ | {"GAMECORE_QUIET": "1"}, check=True)
