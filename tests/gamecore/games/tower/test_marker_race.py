from gamecore import play_out, position


def test_standard_takes_the_marker_before_a_rival_can():
    facts = {"round": 3, "baskets": [[4, 9], []], "towers": [[[1, 2, 3], [8, 7, 6]]] * 2}
    taken = position("tower", 2, facts, seed=1).play("take 1")
    assert play_out(taken, ["standard"] * 2).at(3).state.marker == 0
