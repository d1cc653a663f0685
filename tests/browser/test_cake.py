from playwright.sync_api import expect

from tests.browser.lab import click, settle

CODE = """
from gamecore import position
from widgets import explore
facts = {
    "round": 3,
    "table": "yellow 2 red blue green",
    "cards": ["2 blue", "3 green"],
    "face_down": ["wild", "bonus"],
}
explore(position("cake", 2, facts, seed=1), seat=0)
"""


def test_a_round_and_its_shipping_by_clicking(lab):
    widget = lab.run(CODE)
    settle(widget)
    expect(widget).to_contain_text("goes to")
    assert "P2's secret" not in widget.inner_html()

    click(widget, "pick", "3")
    click(widget, "pick", "0")
    expect(widget).to_contain_text("your pick")
    click(widget, "move", "cut yellow blue")
    expect(widget).to_contain_text("P1's slice, offered to P2")

    click(widget, "everything")
    expect(widget).to_contain_text("P2's secret face-down card: bonus")
    click(widget, "move", "pass")
    click(widget, "move", "declare blue")
    expect(widget).to_contain_text("Round 4 of 7")
    expect(widget.locator("tr", has_text="Points").first).to_have_text("Points+13−4")
