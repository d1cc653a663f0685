"""Treasure's worked figures, rulings, messages and positions."""

import re
from fractions import Fraction
from functools import cache
from itertools import combinations, product
from pathlib import Path
from random import Random

import pytest

from gamecore import IllegalMoveError, NotationError, check_game, load, position, start
from gamecore.games.treasure.cards import book_score, spice_scores
from gamecore.games.treasure.facts import FACTS
from gamecore.games.treasure.rules import Bid

TABLE = "gold8 counterfeit3 spice1 spice4 jade jade bookA bookB"
HELD = ["gold1 counterfeit2 spice1 jade", "gold2 spice2 bookA bookC"]


def first_round(players=2, **facts):
    return position("treasure", players, {"table": TABLE, **facts}, deal=False)


def second_round(holdings=HELD, **options):
    facts = {"table": TABLE, "holdings": holdings}
    return position("treasure", len(holdings), facts, deal=False, **options)


def scored(*holdings, **options):
    """A finished game with these holdings."""
    size = {"rounds": len(" ".join(holdings).split()), "cards_per_round": 1}
    return position("treasure", len(holdings), {"holdings": holdings}, **size, **options)


def test_the_deck():
    chances = start("treasure", deal=False).chances()
    copies = {flip.split()[1]: chance * 56 for flip, chance in chances.items()}
    assert copies == (
        {f"gold{n}": 1 for n in range(1, 9)}
        | {f"counterfeit{n}": 1 for n in range(2, 8)}
        | {"spice1": 4, "spice2": 4, "spice3": 3, "spice4": 3, "jade": 12, "wildbook": 1}
        | {f"book{letter}": 3 for letter in "ABCDE"}
    )


@pytest.mark.parametrize(
    ("cards", "score"),
    [
        ("gold3 gold4 counterfeit7", 14),
        ("gold6 counterfeit7", 6),
        ("gold6 counterfeit2 counterfeit5", 6),
        ("jade " * 12, 78),
        ("bookA bookA bookB bookB bookC bookD wildbook", 22),
        ("bookA bookA bookB bookB bookC bookC", 10),
        ("bookA bookB", 2),
        ("wildbook", 1),
    ],
)
def test_worked_scores(cards, score):
    assert scored(cards, "").scores() == (score, 0)


@pytest.mark.parametrize(
    ("totals", "scores"),
    [
        ([10, 10, 8, 5], [18, 18, 6, 0]),
        ([11, 11, 11], [14, 14, 14]),
        ([15, 6, 6, 6], [24, 6, 6, 6]),
        ([33, 0], [24, 0]),
    ],
)
def test_worked_spice(totals, scores):
    assert spice_scores(totals, (24, 12, 6)) == scores


def test_spice_shares_are_exact_and_whole_ones_are_ints():
    match = scored(*["spice1"] * 4)
    assert match.scores() == (Fraction(21, 2),) * 4
    assert match.winners() == (0, 1, 2, 3)
    assert scored(*["spice2"] * 3, spice_awards=(10,)).scores() == (Fraction(10, 3),) * 3
    assert [type(score) for score in scored("spice1", "spice1").scores()] == [int, int]


def test_no_spice_has_a_rank_only_by_option():
    assert scored("spice1", "", "").scores() == (24, 0, 0)
    assert scored("spice1", "", "", rank_zero_spice=True).scores() == (24, 9, 9)


@cache
def every_split(books, awards):
    """The first book is in some set: try each."""
    best = 0
    for size in range(len(awards) if books else 0):
        for others in combinations(range(1, len(books)), size):
            letters = [books[at] for at in (0, *others) if books[at] != "*"]
            if len(set(letters)) == len(letters):
                rest = "".join(b for at, b in enumerate(books) if at and at not in others)
                best = max(best, awards[size] + every_split(rest, awards))
    return best


@pytest.mark.parametrize(
    ("awards", "copies", "wilds"),
    [((1, 2, 5, 10, 20), 3, 1), ((0, 7, 8, 9, 9), 2, 2), ((3, 2, 10), 3, 3), ((1, 5, 4, 11), 2, 1)],
)
def test_books_agree_with_a_search_of_all_splits(awards, copies, wilds):
    for *counts, wild in product(*[range(copies + 1)] * len(awards), range(wilds + 1)):
        letters = "".join(letter * n for letter, n in zip("ABCDE", counts, strict=False))
        cards = (*(f"book{letter}" for letter in letters), *["wildbook"] * wild)
        assert book_score(cards, awards) == every_split(letters + "*" * wild, awards), cards


def test_the_order_of_bids():
    assert first_round().moves() == tuple(f"bid {n}" for n in range(1, 9))
    lower = ("pass", "bid 1 return", "bid 1", "bid 2 return", "bid 2", "bid 3 return")
    assert second_round().play("bid 3").moves() == lower
    assert second_round().play("bid 1 return").moves() == ("pass",)
    assert first_round().play("bid 1").moves() == ("pass",)


def test_bidding_goes_round_again_and_a_pass_lasts_one_auction():
    match = first_round(3).play("bid 5", "pass", "bid 4")
    assert match.player == 0
    match = match.play("bid 3")
    assert match.player == 2
    match = match.play("pass", "take gold8 jade jade")
    assert (match.player, match.state.served, match.state.passed) == (1, (0,), ())


def test_the_last_player_gets_the_rest_and_opens():
    state = first_round().play("bid 3", "bid 2", "pass", "take jade jade").state
    assert (state.round, state.turn, state.phase, len(state.holdings[0])) == (2, 0, "flip", 6)


def test_an_empty_table_ends_the_round():
    state = first_round(4, turn=2).play("bid 8", *["pass"] * 3, f"take {TABLE}").state
    assert (state.round, state.turn, list(map(len, state.holdings))) == (2, 3, [0, 0, 8, 0])


def test_a_returned_card_keeps_the_round_going():
    match = second_round([*HELD, ""]).play("bid 8 return", "pass", "pass", f"take {TABLE}")
    assert match.moves() == ("return gold1", "return spice1", "return jade")
    state = match.play("return jade").state
    assert (state.round, state.turn, state.table) == (2, 1, ("jade",))


def test_equal_cards_make_one_take():
    assert len(first_round().play("bid 1", "pass").moves()) == 7


def test_reading_is_forgiving():
    match = first_round().play("ＢＩＤ  03", "Pass", "take JADE, booka, gold8")
    assert [step.move for step in match.history] == ["bid 3", "pass", "take gold8 jade bookA"]


WON = ("bid 2 return", "pass")
OWING = (*WON, "take gold8 bookA")


@pytest.mark.parametrize(
    ("before", "move", "why"),
    [
        ((), "pass", "the opener must bid"),
        ((), "bid 0", "a bid must be for at least one card"),
        ((), "bid 9", "the table has only 8 cards"),
        ((), "take jade", "P1 must open with a bid now"),
        (("bid 3",), "bid 3", "a bid must be lower than 3"),
        (("bid 3 return",), "bid 3", "a bid must be lower than 3 return"),
        (("bid 3",), "flip jade", "P2 must bid or pass now"),
        (WON, "pass", "P1 has won the auction, and must take 2 cards"),
        (WON, "take jade", "the bid was for exactly 2 cards, not 1"),
        (WON, "take gold8 gold8", "the table has only one gold8"),
        (WON, "take gold7 jade", "the table has no gold7"),
        (OWING, "bid 1", "P1 must first return a card"),
        (OWING, "return counterfeit2", "counterfeits cannot be returned"),
        (OWING, "return gold8", "a card that was just taken cannot be returned"),
        (OWING, "return bookE", "P1 holds no bookE"),
        ((*OWING, "return jade"), "pass", "8 cards must be flipped first"),
        ((*OWING, "return jade"), "flip gold8", "the deck has no gold8 left"),
        ((*OWING, "return jade"), "flip gold9", "the deck has no gold9 ("),
    ],
)
def test_bad_moves_say_why(before, move, why):
    with pytest.raises(IllegalMoveError, match=re.escape(why)):
        second_round().play(*before).play(move)


def test_bad_return_bids_say_why():
    only_fakes = second_round(["counterfeit2", "gold1 gold2 gold3 gold4 gold5 gold6 gold7"])
    for match, why in [
        (first_round(), "begin in round 2"),
        (only_fakes, "P1 has no card that may be returned"),
        (second_round(return_bids=False), "without return bids"),
    ]:
        with pytest.raises(IllegalMoveError, match=why):
            match.play("bid 2 return")


@pytest.mark.parametrize(
    "text",
    ["bid", "bid x", "bid -1", "bid 2 back", "take", "take jad", "return", "flip 7", "pass 1"],
)
def test_unreadable_moves(text):
    with pytest.raises(NotationError):
        first_round().play(text)


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"rounds": 8}, "rounds=8 with cards_per_round=8 needs 64 cards, but the deck has 56"),
        ({"jade": 11}, "the deck has 55"),
        ({"players": 5}, "players must be from 2 to 4"),
        ({"cards_per_round": 0}, "cards_per_round"),
        ({"book_awards": ()}, "book_awards needs 1 to 5 entries"),
        ({"gold": [1] * 51}, "gold may list at most 50"),
        ({"spice_awards": [-1]}, "spice_awards"),
    ],
)
def test_unplayable_settings(options, why):
    with pytest.raises(ValueError, match=why):
        start("treasure", **options)


def test_a_position_fills_in_what_follows_from_the_rest():
    state = first_round(3, bid="3", bidder="P3", passed="P1").state
    assert (state.phase, state.round, state.turn, state.bid) == ("bid", 1, 1, Bid(3))
    assert first_round(bid=2, turn="P1").state.bidder == 1
    assert first_round(bid=2, passed=[0]).state.phase == "take"
    dealt = position("treasure", 2, {"holdings": HELD}, seed=1).state
    assert (dealt.round, len(dealt.table)) == (2, 8)


@pytest.mark.parametrize(
    ("facts", "why"),
    [
        ({"tabel": ""}, "did you mean 'table'"),
        ({"table": "gold8 gold8"}, "two of gold8, but the deck has one"),
        ({"table": "gold9"}, "Unknown card 'gold9'"),
        ({"table": [8]}, "is a name such as"),
        ({"round": 3}, "show 8 cards, but would show 24"),
        ({"holdings": {"P2": "jade"}}, "show 9 cards"),
        ({"phase": "take"}, "make the phase 'bid'"),
        ({"served": [0, 1]}, "needs two players"),
        ({"served": [0]}, "must hold a card"),
        ({"served": [0], "turn": 0}, "P1, who is served"),
        ({"served": [0], "passed": [0]}, "cannot have passed"),
        ({"passed": [1]}, "There is no bid"),
        ({"bid": 2, "passed": [0, 1, 2]}, "cannot all have passed"),
        ({"bid": 2, "bidder": 1, "passed": [1]}, "cannot be the bidder"),
        ({"bid": 2, "bidder": 0, "turn": 2}, "it is P2's turn"),
        ({"bid": 9}, "the table has 8 cards"),
        ({"bid": "two"}, "bid must be like"),
        ({"bid": "2 return"}, "without a card that may be returned"),
        ({"bid": 1, "taken": "jade"}, "taken is only for"),
        ({"table": "", "served": [0], "holdings": {0: TABLE}}, "The table is empty"),
        ({"table": "jade", "served": [0], "holdings": ["jade", "jade " * 6, ""]}, "be for 7"),
    ],
)
def test_impossible_positions(facts, why):
    with pytest.raises(ValueError, match=why):
        first_round(3, **facts)


def test_odd_facts_never_raise_anything_else():
    rng, built = Random(0), 0
    values = [None, 0, 1, 2, "P2", "2 return", "jade", TABLE, [], [1], [[]], {}, 2.5, True, "take"]
    for _ in range(2000):
        facts = {name: rng.choice(values) for name in rng.sample(FACTS, 2)}
        try:
            match = first_round(3, **facts)
        except ValueError:
            continue
        built += 1
        match.play(match.moves()[0])
    assert built > 20


@pytest.mark.parametrize("players", [2, 3, 4])
def test_conformance(players):
    assert "passed" in check_game("treasure", players, games=3)


def test_a_seed_always_deals_the_same():
    assert (
        " ".join(start("treasure", seed=7).state.table)
        == "gold3 gold5 gold6 counterfeit4 spice1 spice4 jade jade"
    )


def test_a_saved_game_of_format_1_still_loads():
    match = load(Path(__file__).with_name("saved_format_1.json"))
    assert (match.player, match.scores()) == (None, (21, 75, 75))
