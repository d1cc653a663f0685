import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

from gamecore import IllegalMoveError, NotationError, check_game, load, position, start
from gamecore.games.tower.rules import fits, worth
from tests.gamecore.games.tower.walks import variant, walk

SAVED = Path(__file__).with_name("saved-format-1.json")


def table(players=2, **options):
    return start("tower", players, deal=False, **options)


def quick_round(match, card):
    """Two players: the starter draws, the other takes, and the starter takes last. All is trash."""
    draw, trash = ("draw", f"flip {card}"), f"trash {card}"
    return match.play(*draw, "put 1", "take 1", trash, *draw, "put 2", "take 2", trash)


def test_the_worked_score():
    facts = {"round": 5, "towers": ["0 2 4 6 8 / 9 5 1 / 3", ""], "trash": ["7 7", "1 1 1 1"]}
    match = position("tower", 2, facts)
    assert match.scores() == (24, -10)
    parts = {"towers": [22, 0], "marker": [5, 0], "trash": [-3, -10]}
    assert match.game.breakdown(match.state) == parts


def test_the_score_table_goes_on_for_the_trash():
    assert [worth(n) for n in range(11)] == [0, 1, 3, 6, 10, 15, 21, 28, 36, 45, 55]
    assert (worth(11), worth(15)) == (66, 120)


@pytest.mark.parametrize(
    ("tower", "cards"),
    [((), "0123456789"), ((4,), "012356789"), ((1, 3), "456789"), ((8, 3), "012"), ((1, 9), "")],
)
def test_what_a_tower_accepts(tower, cards):
    assert "".join(str(card) for card in range(10) if fits(card, tower)) == cards


def test_cards_that_were_seen_change_the_odds():
    match = position("tower", 2, {"baskets": [[7, 7], [3]]}, deal=False)
    assert match.play("draw").chances()["flip 7"] == Fraction(7, 87)


def test_an_empty_basket_cannot_be_taken_and_full_ones_stop_the_drawing():
    assert table().moves() == ("draw",)
    assert position("tower", 2, {"baskets": ["1 2 3", "4 5 6"]}).moves() == ("take 1", "take 2")


def test_equal_cards_make_one_move_and_a_card_that_fits_may_be_trashed():
    match = position("tower", 2, {"baskets": ["4 4", ""]}, towers=2).play("take 1")
    assert match.moves() == ("place 4 on 1", "place 4 on 2", "trash 4")
    assert match.play("place 4 on 1").moves() == ("place 4 on 2", "trash 4")


def test_the_last_player_goes_on_alone():
    match = table().play("draw", "flip 1", "put 1", "take 1", "trash 1")
    for card in (2, 3, 4):
        assert match.player == 0
        match = match.play("draw", f"flip {card}", "put 2")
    assert (match.player, match.moves()) == (0, ("take 2",))


@pytest.mark.parametrize(("rule", "starters"), [("last_taker", [0, 0]), ("rotate", [1, 0])])
def test_who_begins_a_round(rule, starters):
    second = quick_round(table(next_starter=rule), 1)
    assert [second.player, quick_round(second, 2).player] == starters
    assert (second.state.round, second.state.baskets) == (2, ((), ()))


def test_only_the_first_tall_tower_earns_the_marker():
    facts = {"round": 3, "towers": ["0 1 2 3", "0 1 2 3"], "baskets": ["4", "4 5"]}
    match = position("tower", 2, facts).play("take 1", "place 4 on 1")
    assert match.play("take 2", "place 4 on 1", "place 5 on 1").scores() == (20, 21)


def test_a_tie_shares_the_win():
    match = quick_round(table(rounds=1), 5)
    assert (match.player, match.winners()) == (None, (0, 1))


@pytest.mark.parametrize("players", range(2, 7))
def test_conformance(players):
    assert "passed" in check_game("tower", players, games=2)


@pytest.mark.parametrize("seed", range(8))
def test_variants_conform_and_their_facts_round_trip(seed):
    players, options = variant(seed)
    assert "passed" in check_game("tower", players, games=1, **options)
    for match in walk(players, seed, **options):
        facts = json.loads(json.dumps(match.view().facts()))
        assert match.game.from_facts(facts) == match.state


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"players": 7}, "players must be from 2 to 6"),
        ({"rounds": 0}, "rounds must be"),
        ({"basket_size": 0}, "basket_size must be"),
        ({"towers": 0}, "towers must be"),
        ({"next_starter": "rotat"}, "did you mean 'rotate'"),
        ({"players": 6, "rounds": 6}, "could need 108 cards, but the deck has 90"),
    ],
)
def test_unplayable_settings(options, words):
    with pytest.raises(ValueError, match=words):
        start("tower", **options)


FACTS = {
    "round": 3,
    "towers": {"P1": "1 5 / 8 6 / 4"},
    "trash": {"P2": "0 0 0 0", "P3": "0 0 0 0 0", "P4": "9 9"},
    "baskets": ["4 5 7", "", "taken", "2"],
    "out": ["P3"],
}


@pytest.mark.parametrize(
    ("moves", "words"),
    [
        (["put 1"], "P1 must draw or take a basket now"),
        (["take 2"], "basket 2 is empty"),
        (["take 3"], "basket 3 has been taken"),
        (["take 0"], "there is no basket 0"),
        (["draw", "take 1"], "the drawn card must be flipped first"),
        (["draw", "flip 0"], "the deck has no 0 left"),
        (["draw", "flip 12"], "the deck has no 12 left"),
        (["draw", "flip 3", "draw"], "P1 must first put the flipped card in a basket"),
        (["draw", "flip 3", "put 1"], "basket 1 is full"),
        (["take 1", "draw"], "P1 must first place the cards just taken"),
        (["take 1", "trash 3"], "P1 has no 3 to place"),
        (["take 1", "place 4 on 4"], "there is no tower 4"),
        (["take 1", "place 4 on 3"], "second card must differ from its first"),
        (["take 1", "place 5 on 1"], "tower 1 rises, so its next card must be higher than 5"),
        (["take 1", "place 7 on 2"], "tower 2 falls, so its next card must be lower than 6"),
    ],
)
def test_why_a_move_is_illegal(moves, words):
    with pytest.raises(IllegalMoveError, match=words):
        position("tower", 4, FACTS, deal=False).play(*moves)


def test_drawing_with_no_room():
    with pytest.raises(IllegalMoveError, match="every basket on the table is full"):
        position("tower", 2, {"baskets": ["1", "2"]}, basket_size=1).play("draw")


@pytest.mark.parametrize("text", ["take", "take two", "place 7", "draw 1", "take -1", "jump"])
def test_unreadable_moves(text):
    with pytest.raises(NotationError):
        table().play(text)


def test_reading_forgives_case_spaces_and_width():
    assert table().play(" DRAW", "ｆｌｉｐ　７", "Put  01").state.baskets == ((7,), ())


@pytest.mark.parametrize(
    ("facts", "words"),
    [
        ({"basket": []}, "did you mean 'baskets'"),
        ({"round": 6}, "round must be from 1 to 5"),
        ({"baskets": ["10", ""]}, "A card in baskets must be from 0 to 9"),
        ({"baskets": ["1 2 3 4", ""]}, "Basket 1 holds more than three cards"),
        ({"baskets": [None, ""]}, "the players who are out number 0"),
        ({"towers": ["1 / 2 / 3 / 4", ""]}, "P1 has 4 towers"),
        ({"towers": ["1 5 3", ""]}, "P1's tower 1 (1 5 3) must only rise or only fall"),
        ({"towers": ["1 2 3 4 5"] * 2}, "say who has the marker"),
        ({"marker": "P2"}, "P2 cannot hold the marker"),
        ({"round": 3, "trash": ["7 7 7 7 7"] * 2}, "ten 7s, but the deck has nine"),
        ({"round": 2, "trash": ["1", ""]}, "P2 holds 0 cards"),
        ({"phase": "over"}, "The game is not over"),
        ({"phase": "place", "hand": "1"}, "has no basket to place"),
        ({"baskets": [None, ""], "out": [0], "turn": 0}, "is out of this round"),
        ({"hand": "1 2"}, "The hand cannot hold 2 cards"),
        ({"baskets": ["1 2 3"] * 2, "hand": "4"}, "every basket is full"),
    ],
)
def test_impossible_positions(facts, words):
    with pytest.raises(ValueError, match=re.escape(words)):
        position("tower", 2, facts)


def test_facts_left_blank_take_their_defaults():
    blank = {"round": None, "out": None, "towers": [[None] * 3, None], "trash": [None, None]}
    assert position("tower", 2, blank).state == table().state


def test_a_seed_always_deals_the_same_cards():
    match = start("tower", 3, seed=7).play(*("draw", "put 1", "draw", "put 2", "draw", "put 3") * 3)
    assert [step.move[-1] for step in match.history[1::3]] == list("414458382")


def test_a_saved_game_of_format_1_still_opens():
    match = load(SAVED)
    assert (match.player, match.scores()) == (None, (15, 7, 16))
