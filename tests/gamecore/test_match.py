import subprocess
import sys
from collections import Counter
from fractions import Fraction
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import gamecore
from gamecore import CHANCE, IllegalMoveError, NotationError, load, play_out, position, start
from gamecore.games import NAMES, player_counts
from tests.toys import Bluff, Bust


def flips(match):
    return [move for player, move in match.history if player == CHANCE]


def test_a_match_never_changes():
    match = start("tower", 3, seed=7)
    after = match.play("draw")
    assert (match.history, match.player, match.moves()) == ((), 0, ("draw",))
    assert [step.player for step in after.history] == [0, CHANCE]
    assert after.undo() == match


def test_chances_are_exact_and_need_a_chance_step():
    table = start("tower", 3, deal=False)
    assert table.play("draw").chances() == {f"flip {n}": Fraction(1, 10) for n in range(10)}
    with pytest.raises(ValueError, match="deal=False"):
        start("tower").chances()


def test_the_generator_is_pinned():
    assert flips(play_out(start("tower", 2, seed=7), ["greedy"] * 2))[:8] == [
        "flip 4",
        "flip 1",
        "flip 4",
        "flip 4",
        "flip 5",
        "flip 8",
        "flip 3",
        "flip 8",
    ]
    rolls = start(Bust, 1, seed=7, limit=30).play(*["roll"] * 5)
    assert flips(rolls) == ["die 1", "die 3", "die 5", "die 6", "die 2"]


def test_the_order_of_the_deck_does_not_depend_on_the_moves():
    one, two = (
        flips(play_out(start("tower", 4, seed=3), [bot] * 4)) for bot in ("random", "greedy")
    )
    assert len(one) != len(two)
    assert one[:20] == two[:20]


def test_a_card_picked_by_hand_just_leaves_the_order():
    order = flips(play_out(start("tower", 4, seed=3), ["greedy"] * 4))
    picked = next(card for card in order[2:] if card not in order[:2])
    later = flips(play_out(start("tower", 4, seed=3).play("draw", picked), ["greedy"] * 4))
    order.remove(picked)
    assert later[:20] == [picked, *order[:19]]


def test_seeds_deal_fairly():
    first = Counter(flips(start("tower", seed=seed).play("draw"))[0] for seed in range(1000))
    dice = Counter(flips(start(Bust, seed=seed).play("roll"))[0] for seed in range(600))
    assert (len(first), len(dice)) == (10, 6)
    assert all(65 < count < 135 for count in first.values())
    assert all(65 < count < 135 for count in dice.values())


def test_a_seed_is_chosen_and_kept():
    match = start("tower")
    assert start("tower", seed=match.seed).play("draw") == match.play("draw")
    assert match.seed != start("tower").seed


@pytest.mark.parametrize("text", ["PUT 2", "  put   2 ", "ｐｕｔ　２", "put, 2"])
def test_reading_forgives(text):
    assert start("tower", seed=1).play("draw", text).history[-1].move == "put 2"


@pytest.mark.parametrize(
    ("move", "error", "words"),
    [
        ("take 1", IllegalMoveError, r"basket 1 is empty \(legal: draw\)"),
        ("drw", NotationError, "did you mean a move like 'draw'"),
        ("", NotationError, "empty"),
        (7, NotationError, "A move is text"),
        ("x" * 5000, NotationError, "too long"),
    ],
)
def test_a_bad_move_gets_one_sentence(move, error, words):
    match = start("tower", seed=1)
    with pytest.raises(error, match=words) as caught:
        match.play(move)
    assert "\n" not in str(caught.value)
    assert match == start("tower", seed=1)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"game": "towr"}, "did you mean 'tower'"),
        ({"game": 3}, "a name or a subclass"),
        ({"game": "tower", "round": 4}, "did you mean 'rounds'"),
        ({"game": "tower", "players": 7}, "players must be from 2 to 6, not 7"),
        ({"game": "tower", "players": "3"}, "players must be a whole number"),
        ({"game": "tower", "rounds": True}, "rounds must be a whole number"),
        ({"game": "tower", "next_starter": "rotat"}, "did you mean 'rotate'"),
        ({"game": "tower", "seed": 1.5}, "seed must be a whole number"),
        ({"game": "tower", "deal": "no"}, "deal must be True or False"),
    ],
)
def test_a_bad_start_names_its_cause(arguments, words):
    with pytest.raises(ValueError, match=words):
        start(**arguments)


@pytest.mark.parametrize("name", NAMES)
@given(data=st.data())
def test_any_text_is_played_or_refused_clearly(name, data):
    match, rng = start(name, seed=1, deal=False), Random(data.draw(st.integers(0, 99)))
    for _ in range(rng.randrange(60)):
        match = match.play(rng.choice(match.moves())) if match.moves() else match
    known = [
        word for move in [*match.moves(), *(m for _, m in match.history)] for word in move.split()
    ]
    word = st.sampled_from([*known, "?", "0", "99", "²", "P9", "-1"]) | st.text(max_size=3)
    try:
        after = match.play(" ".join(data.draw(st.lists(word, max_size=5))))
    except (NotationError, IllegalMoveError):
        return
    assert len(after.history) == len(match.history) + 1


JUNK = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 12)
    | st.sampled_from(["?", "P1", "red", "jade", ""]),
    lambda inner: (
        st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from(["P1", "a"]), inner)
    ),
    max_leaves=8,
)


@pytest.mark.parametrize("name", NAMES)
@given(data=st.data())
def test_any_facts_give_a_playable_position_or_a_clear_error(name, data):
    players = player_counts(name)[0]
    game = play_out(start(name, players, seed=2), ["random"] * players)
    facts = game.game.to_facts(game.at(data.draw(st.integers(0, len(game.history)))).state)
    facts[data.draw(st.sampled_from(sorted(facts)))] = data.draw(JUNK)
    try:
        match = position(name, players, facts, seed=1)
    except ValueError:
        return
    assert play_out(match, ["random"] * players).winners()


def test_a_position_of_your_own_game_must_fit_the_table():
    with pytest.raises(ValueError, match="1 scores here, but 2 players"):
        position(Bust, 2, {"totals": [1]})


def test_a_view_holds_no_secret():
    one, two = (start(Bluff, deal=False).play("deal 2", f"deal {card}") for card in "13")
    assert one.view(0) == two.view(0)
    assert one.view(0).cards == ("2", "?")
    assert [step.move for step in one.view("P2").history] == ["deal ?", "deal 1"]
    assert (one.view(0).moves(), one.view(1).moves(), one.view().moves()) == (
        ("bet", "fold"),
        (),
        (),
    )
    assert not hasattr(one.view(0), "seed")


def test_without_secrets_any_view_has_the_moves():
    assert start("tower").view(1).moves() == ("draw",)


def test_unknown_secrets_at_a_real_table():
    table = start("cake", 2, deal=False).play("deal red", "deal ?")
    assert load(table.to_json()) == table
    assert table.view(0).seat == 0
    with pytest.raises(ValueError, match="no view for P2, whose secrets are unknown"):
        table.view(1)
    with pytest.raises(IllegalMoveError, match="defines no unknown"):
        start(Bluff, deal=False).play("deal ?")


def test_importing_is_light_and_needs_no_widgets():
    heavy = {"numpy", "pandas", "numba", "widgets", "ipywidgets", "altair"}
    code = f"import sys, gamecore; gamecore.start('tower'); print(set(sys.modules) & {heavy})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
    assert all(getattr(gamecore, name) is not None for name in gamecore.__all__)
