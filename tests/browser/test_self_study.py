import sys

import pytest
from playwright.sync_api import expect

from tests.browser.lab import click, free_port, offline_page, served, settle


def test_play_a_whole_game_review_it_and_retry_a_mistake(lab):
    widget = lab.run(
        'from widgets import play; play("tower", seed=3, rounds=2, tutor=False, pace=0)'
    )
    settle(widget)
    while "The game is over" not in widget.inner_text():
        # Always the last legal move, which trashes every card.
        click(
            widget, "move", widget.locator("svg [data-act=move]").last.get_attribute("data-value")
        )
        settle(widget)
    click(widget, "review")
    expect(widget).to_contain_text("estimation error")
    expect(widget).to_contain_text("blunder.")
    click(widget, "open")
    expect(widget.locator("button.gc-option").first).to_be_visible()
    widget.get_by_role("button", name="Back to the review").click()
    widget.get_by_role("button", name="Retry the mistakes").click()
    expect(widget).to_contain_text("best move, and click it")
    for target in widget.locator("svg [data-act=move]").all():
        click(widget, "move", target.get_attribute("data-value"))
        settle(widget)
        if "✓ “" in widget.inner_text():
            break
    expect(widget).to_contain_text("Solved so far: 1")


def test_the_app_shows_no_code_and_needs_no_internet(lab, tmp_path):
    pytest.importorskip("voila")
    port, outside = free_port(), []
    command = [sys.executable, "-m", "widgets", "app", f"--port={port}", "--no-browser"]
    with served(command, port, tmp_path), offline_page(lab.page.context.browser, outside) as page:
        page.goto(f"http://127.0.0.1:{port}/")
        widget = page.locator(".gc-live")
        widget.get_by_label("Your name").fill("花子")
        widget.get_by_role("button", name="Use it").click()
        expect(widget).to_contain_text("kept under “花子”")
        click(widget, "start")
        click(widget, "move", "draw")
        expect(widget).to_contain_text("Saved as you go")
        assert "import" not in page.inner_text("body")
    assert len(list(tmp_path.glob("gamecore_saves/learners/花子-*/games/*.json"))) == 1
    assert outside == []
