import pytest

from gamecore import NotationError, position


def test_a_cut_may_count_its_cards():
    match = position("cake", 2, {"table": "2 red blue green wild"})
    assert match.play("cut blue 2 red").history[-1].move == "cut red red blue"
    with pytest.raises(NotationError, match="'2' is no card"):
        match.play("cut red 2")
