"""The memory of one student's kernel, as it takes on more and more."""

import tempfile

import psutil
from jupyter_client.manager import start_new_kernel

from benchmarks.common import heading, line

STAGES = {
    "the menu": "from widgets import *; from gamecore import *; play()",
    "a game of Tower with hints": "play('tower').act('move', 'draw').wait().act('hint').wait()",
    "all four games": "[evaluate(start(g)) for g in ('treasure', 'cake', 'fakestone')]",
    "charts as well, as in a lesson": "show(simulate('tower', ['standard'] * 2, 1000))",
}


def main():
    heading("after", "resident MB", "of which its own, MB")
    with tempfile.TemporaryDirectory() as saves:
        manager, client = start_new_kernel()
        client.execute_interactive(f"import os; os.environ['GAMECORE_SAVES'] = {saves!r}")
        for stage, code in STAGES.items():
            reply = client.execute_interactive(code, output_hook=lambda _: None)
            assert reply["content"]["status"] == "ok", reply["content"]
            used = psutil.Process(manager.provisioner.pid).memory_info()
            line(stage, used.rss >> 20, (used.rss - getattr(used, "shared", 0)) >> 20)
        client.stop_channels()
        manager.shutdown_kernel()


if __name__ == "__main__":
    main()
