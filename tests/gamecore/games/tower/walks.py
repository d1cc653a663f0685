"""Positions and variants for Tower's tests."""

from random import Random

from gamecore import start


def walk(players, seed, **options):
    """Every step of a game, chance's too, whose players like to draw and seldom trash."""
    match, rng = start("tower", players, seed=seed, deal=False, **options), Random(seed)
    while match.player is not None:
        yield match
        moves = match.moves()
        weights = [{"draw": 5, "trash": 0.2}.get(move.split()[0], 1) for move in moves]
        match = match.play(rng.choices(moves, weights)[0])


def variant(seed):
    rng = Random(seed)
    players, rounds, size = rng.randint(2, 6), rng.randint(1, 6), rng.randint(1, 5)
    numbers = rng.choice([1, 2, 3, 7, 10, 16, 30]) + 2 * (players * rounds * size > 100)
    return players, {
        "rounds": rounds,
        "towers": rng.randint(1, 5),
        "basket_size": size,
        "bonus": rng.choice([0, 1, 5, 40]),
        "bonus_height": rng.randint(1, 7),
        "next_starter": rng.choice(["last_taker", "rotate"]),
        "numbers": numbers,
        "copies": -(-players * rounds * size // numbers),
    }
