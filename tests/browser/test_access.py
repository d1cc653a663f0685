"""Keyboard, screen reader, both themes, and a 1280-pixel projector."""

import os
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from gamecore.games import NAMES
from tests.browser.lab import click, settle

AXE = Path(sys.prefix, "axe/node_modules/axe-core/axe.min.js")
BOARDS = [
    f'explore(play_out(start("{name}", 3, seed=1), ["greedy"] * 3), 0, horizon="round", '
    f'step=STEP("{name}"))'
    for name in NAMES
]
SETUP = """from gamecore import *; from widgets import *
def STEP(name):
    history = play_out(start(name, 3, seed=1), ["greedy"] * 3).history
    return next(at for at, step in enumerate(history) if at > 40 and step.player == 0)
"""
OTHERS = [
    "play()",
    'play("cake", seed=1, tutor=False)',
    'real_table("tower")',
    'workshop("tower")',
    'exercise("?", 1, hint="h", solution="s")',
    'explore(review(play_out(start("tower", seed=1, rounds=2), ["greedy"] * 2), effort=0.01))',
]


@pytest.fixture(scope="module")
def all_widgets(_lab):
    _lab.run(SETUP, *BOARDS, *OTHERS)
    expect(_lab.widgets).to_have_count(len(BOARDS) + len(OTHERS))
    return _lab.widgets.all()


def test_boards_fit_and_work_by_keyboard_alone(lab, all_widgets):
    for widget in all_widgets:
        assert widget.evaluate("root => root.scrollWidth <= root.clientWidth + 1")
    for widget in all_widgets[: len(BOARDS)]:
        board = widget.locator(".gc-board svg").first
        before = board.get_attribute("aria-label")
        widget.get_by_role("button", name="Back").focus()
        for _ in range(60):
            focused = lab.page.locator(":focus")
            act = focused.get_attribute("data-act")
            picked = act == "pick" and not widget.locator("svg [data-act=move]").count()
            if act == "move" or picked:
                acts = widget.locator("> [data-acts]").get_attribute("data-acts")
                lab.page.keyboard.press("Enter")
                expect(widget.locator("> [data-acts]")).not_to_have_attribute("data-acts", acts)
            if act == "move":
                break
            lab.page.keyboard.press("Tab")
        expect(board).not_to_have_attribute("aria-label", before)
        lab.page.keyboard.press("ArrowLeft")
        expect(board).to_have_attribute("aria-label", before)


def test_axe_finds_nothing_in_either_theme(lab, all_widgets):
    if not AXE.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("axe-core is missing; see .ci/run")
    for widget in all_widgets[: len(BOARDS)]:
        settle(widget)
        click(widget, "select")
    lab.page.add_script_tag(
        content=f"(function (define) {{ {AXE.read_text(encoding='utf-8')} }})()"
    )
    for theme in ("Dark", "Light"):
        lab.theme(theme)
        found = lab.page.evaluate("axe.run('.gc-live', {resultTypes: ['violations']})")
        faults = [(fault["id"], fault["nodes"][0]["html"][:150]) for fault in found["violations"]]
        assert faults == []
        assert {"button-name", "color-contrast", "label"} <= {
            rule["id"] for rule in found["passes"]
        }
