from itertools import permutations
from xml.etree import ElementTree

import pytest

from gamecore import CHANCE, position
from gamecore.games.tower import Tower
from tests.gamecore.games.tower.walks import variant, walk
from widgets.boards.base import Scene
from widgets.boards.tower import BOARD

MIDDLE = {"round": 4, "towers": ["0 2 6 / 8 3 / 5 9", "1 2 / 7"], "trash": ["", "4 4"]}


def at(**facts):
    return position("tower", 2, MIDDLE | facts, deal=False)


def drawn(match, picks=(), names=()):
    scene = Scene(match.view(), match.view(), match.moves(), tuple(picks), names)
    return ElementTree.fromstring(BOARD.draw(scene))


def targets(picture, act):
    return [node.get("data-value") for node in picture.iter() if node.get("data-act") == act]


def texts(picture):
    return [node.text for node in picture.iter() if node.tag.endswith("}text")]


@pytest.mark.parametrize("setup", [(2, {}), (6, {}), *map(variant, range(3))], ids=str)
def test_every_legal_move_and_no_other_can_be_clicked(setup):
    for match in list(walk(setup[0], 1, **setup[1]))[::5]:
        picture = drawn(match)
        pictures = [picture, *(drawn(match, [pick]) for pick in targets(picture, "pick"))]
        assert {move for p in pictures for move in targets(p, "move")} == set(match.moves())


def test_a_card_can_be_picked_up_again():
    match, picks = at(baskets=["1 7", ""]).play("take 1"), []
    for card in "7171":
        pick = next(p for p in targets(drawn(match, picks), "pick") if p[0] == card)
        picks = [p for p in picks if p != pick] if pick in picks else [*picks, pick]
        assert f"trash {card}" in targets(drawn(match, picks), "move")


def test_a_stray_pick_is_ignored():
    assert "trash 1" in targets(drawn(at(baskets=["1 7", ""]).play("take 1"), ["x", "5"]), "move")


def test_captions_are_plain():
    wanted = {"Tower 1", "fits 7–9", "fits 0–2", "finished", "any but 7", "any card", "6 points"}
    assert wanted | {"1 point", "Trash: empty", "Trash: 4 4 (−3 points)"} <= set(texts(drawn(at())))


def test_text_stays_text():
    assert "P2 (<b>&)" in texts(drawn(at(), names=("", "<b>&")))


def test_a_still_has_nothing_to_click():
    assert "data-act" not in BOARD.draw(Scene(at(baskets=["1 7", ""]).play("take 1").view()))


def test_description_and_note():
    view = at(baskets=["7 8", ""]).view()
    assert "P2's towers: 1 2 / 7 / nothing; 2 in the trash." in BOARD.describe(view)
    assert BOARD.note(view, "take 1", {}) == "holds 7 8, worth 14 points now"


@pytest.mark.parametrize(
    ("facts", "move", "best", "words"),
    [
        ({"baskets": ["7 8", ""]}, "draw", "take 1", "41% of the cards left fit none of your"),
        ({"baskets": ["7 8", ""], "turn": 1}, "draw", "take 1", "P1 could take it first for 14"),
        ({"baskets": ["7", ""]}, "take 1", "draw", "ends your round for 4 points, while 60%"),
        (
            {"baskets": ["7", "4"]},
            "take 2",
            "take 1",
            "worth 4 points to you, and basket 2 only −1",
        ),
        ({"baskets": ["7", "4"], "hand": "8"}, "put 2", "put 1", "worth 4 points, against 14"),
        (
            {"baskets": [None, ""], "out": [0], "turn": 0, "hand": "7 8"},
            "place 8 on 1",
            "place 7 on 1",
            "at most 3 points, against 14",
        ),
        (
            {"baskets": [None, ""], "out": [0], "turn": 0, "hand": "9"},
            "place 9 on 1",
            "trash 9",
            "fit tower 1 from 3 to 0, while “trash 9” costs 1 point",
        ),
    ],
)
def test_reasons(facts, move, best, words):
    assert words in BOARD.reason(at(**facts).view(), move, best)


@pytest.mark.parametrize("setup", [(2, {}), (4, {}), variant(1), (2, {"basket_size": 9})], ids=str)
def test_any_two_moves_get_a_clause_or_nothing(setup):
    for match in walk(setup[0], 2, **setup[1]):
        if match.player != CHANCE:
            for move, best in permutations(match.moves()[:4], 2):
                reason = BOARD.reason(match.view(), move, best)
                assert "None" not in reason and not reason.endswith(".")


def test_the_form_holds_a_whole_position():
    match = next(m for m in walk(3, 4) if m.state[:2] == ("turn", 4) and m.state.out)
    facts = match.view().facts()
    copied = {"baskets": [0] * 3, "trash": [0] * 3, "towers": [[0] * 3 for _ in range(3)]}
    for field in BOARD.fields(match.game):
        source, target = facts, copied
        for key in field.path[:-1]:
            source, target = source[key], target[key]
        target[field.path[-1]] = source[field.path[-1]]
    assert position("tower", 3, copied).state == match.state


def test_paper_follows_the_variant():
    game = Tower(players=3, numbers=12, copies=7, bonus=8, rounds=4, next_starter="rotate")
    cards = BOARD.cards(game)
    assert sum(card.copies for card in cards) == 84 + 3 + 1
    assert "+8" in "".join(ElementTree.fromstring(f"<g>{cards[-1].face}</g>").itertext())
    page = " ".join(line for lines in BOARD.summary(game).values() for line in lines)
    for words in ("84 cards", "0 to 11", "4 rounds", "worth 8 points", "one seat further"):
        assert words in page
    assert "marker" not in str(BOARD.summary(Tower(bonus=0)))
