"""Random numbers inside a kernel: SplitMix64, with a stream for each deck and one for the bots.

Since a deck has a stream to itself, games with one seed see the same cards whatever is played.
"""

import numpy as np

from gamecore.kernel.jit import COMPILED, Ints, Streams, hot, part

STREAMS = 8
BOTS = STREAMS - 1  # the bots' stream; the lower ones are for decks

_GAMMA = np.uint64(0x9E3779B97F4A7C15)
_FIRST, _SECOND = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)
_APART = np.uint64(0xD1342543DE82EF95)


def streams(seed: int) -> Streams:
    return np.uint64(seed) + np.arange(STREAMS, dtype=np.uint64) * _APART


@hot
def _mix(z: np.uint64) -> np.uint64:
    z = (z ^ (z >> np.uint64(30))) * _FIRST
    z = (z ^ (z >> np.uint64(27))) * _SECOND
    return z ^ (z >> np.uint64(31))


@hot
def _bits(rng: Streams, stream: int) -> np.uint64:
    rng[stream] += _GAMMA
    return _mix(rng[stream]) >> np.uint64(32)


if not COMPILED:
    _bits = np.errstate(over="ignore")(_bits)  # wrapping round is the point


@part
def reseed(rng: Streams, seed: int, index: int) -> None:
    """Set every stream for game number `index`."""
    base = _mix(np.uint64(seed) + np.uint64(index) * _GAMMA)
    for stream in range(STREAMS):
        rng[stream] = base + np.uint64(stream) * _APART


@hot
def below(rng: Streams, stream: int, count: int) -> int:
    """A whole number from 0 to count - 1."""
    return np.int64(_bits(rng, stream) * np.uint64(count) >> np.uint64(32))  # type: ignore[return-value]


@hot
def uniform(rng: Streams, stream: int) -> float:
    """A number from 0 up to, but not including, 1."""
    return float(_bits(rng, stream)) / 4294967296.0


@hot
def draw(rng: Streams, stream: int, s: Ints, start: int, kinds: int, total: int) -> int:
    """A kind of card, from the counts s[start:start + kinds], which add up to `total`."""
    mark, kind = below(rng, stream, total), 0
    for at in range(start, start + kinds):
        mark -= s[at]
        kind += mark >= 0  # no branch, since a processor cannot predict a card
    return kind
