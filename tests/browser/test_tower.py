from playwright.sync_api import expect

from tests.browser.lab import click, settle

CELL = """
from gamecore import position
from widgets import explore
explore(position("tower", 2, {"baskets": ["2 5 8", "4"]}, deal=False, rounds=1))
"""


def test_a_game_is_played_by_clicking(lab):
    widget = lab.run(CELL)
    settle(widget)
    expect(widget).to_contain_text("holds 2 5 8, worth 6 points now")
    click(widget, "move", "take 1")
    for card in ("8", "5"):
        click(widget, "pick", card)
        click(widget, "move", f"place {card} on 1")
    expect(widget).to_contain_text("fits 0–4")
    click(widget, "move", "trash 2")
    expect(widget).to_contain_text("Trash: 2 (−1 point)")
    for move in ("draw", "flip 6", "put 2", "take 2", "place 4 on 2", "place 6 on 2"):
        click(widget, "move", move)
    expect(widget).to_contain_text("P2 wins")
