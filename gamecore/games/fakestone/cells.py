"""Where FAKE STONE's kernel keeps things, and the arithmetic of coins and sets over arrays."""

from gamecore.games.fakestone.cards import LARGEST_SET, MOST_COINS, MOST_KINDS, MOST_SETS
from gamecore.kernel.jit import Ints, hot, part

# A pile of cards is a count for each slot: the coins in rising order, and the two auction cards.
OPTIONAL, FORCED, SLOTS = MOST_COINS, MOST_COINS + 1, MOST_COINS + 2
KIND_SLOTS = MOST_KINDS

# Cells of `rules`.
PLAYERS, AUCTIONS, FAKE_COUNT, HAND_LIMIT, MULTIPLIER, MARKET_SIZE, BANK_SIZE, RESHUFFLE = range(8)
DRAWS, PURCHASES, MERCHANTS, CROOKS, ACCUSATIONS, PATIENCE, KINDS, SETS, COINS, USUAL = range(8, 18)
COIN = 18
VALUE = COIN + SLOTS
COST = VALUE + KIND_SLOTS
FIRST_SET = COST + KIND_SLOTS
# Each set's block: its bonus, its kinds as bits, whether a later set wants one of them, how many
# kinds it has, then each kind and the copies needed.
BONUS, WANTS, CONTESTED, MEMBERS, MEMBER = range(5)
SET_BLOCK = MEMBER + 2 * LARGEST_SET

# Cells of a state. FAKES, IN_MARKET, IN_DRAWN and OUT are sets, a bit each.
PHASE, ROUND, TURN, LEFT, UNSEEN_COUNT, DECK_COUNT, BANK_COUNT, KEPT_COUNT = range(8)
DREW, DREW_GEM, BOUGHT, AUCTIONED, IDLE, ROLES_DEALT, FAKES_DRAWN, FAKES = range(8, 16)
IN_MARKET, IN_DRAWN, SETTLED, SELLER, LOT, ACTOR, BID, LEADER, OUT, OWED, CAP = range(16, 27)
DECK = 27
BANK, KEPT, UNSEEN = DECK + SLOTS, DECK + 2 * SLOTS, DECK + 3 * SLOTS
MARKET, DRAWN, USES = UNSEEN + KIND_SLOTS, UNSEEN + 2 * KIND_SLOTS, UNSEEN + 3 * KIND_SLOTS
SEATS = USES + MOST_SETS  # USES is scratch space for scoring, and is left empty
# Each seat's block. CHOICE and OWNED are sets, FACE is its gems' values, and CLUES counts each act
# for each kind. A ROLE or a CHOICE that is unknown is -1.
ROLE, CHOICE, SIZE, SECRET, OWNED, GEM_COUNT, FACE, HAND = range(8)
KNOWN, GEMS = HAND + SLOTS, HAND + 2 * SLOTS
CLUES = GEMS + KIND_SLOTS
BLOCK = CLUES + 3 * KIND_SLOTS
MERCHANT, CROOK = 0, 1
AT_COST, PICKED, PASSED = range(3)

# Phases, in the order of state.PHASES.
BANKING, CASTING, FAKING, STOCKING, KEEPING, DRAWING, DEALING, FLIPPING, BUYING = range(9)
DISCARDING, CONSENTING, OFFERING, BIDDING, PAYING, GIVING, ACCUSING, REVEALING = range(9, 17)
TAKING, LOSING, ENDED = range(17, 20)

# A move is verb + WHAT * (kind, slot or set of seats) + EXTRA * detail + AMOUNT * (bid or coins).
# Coins are packed as seven bits for the count of each.
WHAT, EXTRA, AMOUNT = 1 << 5, 1 << 11, 1 << 16
TO_BANK, CAST, FAKE, FLIP, KEEP, DEAL, LOSE, DRAW_GEM, DRAW_COIN, BUY, DONE, DISCARD = range(12)
AUCTION, SELL, REFUSE, OFFER, LAPSE, RAISE, PASS, PAY, GIVE, ACCUSE, GUARD, TAKE = range(12, 24)


@hot
def block(seat: int) -> int:
    return SEATS + BLOCK * seat


@hot
def paid(packed: int, slot: int) -> int:
    return packed >> 7 * slot & 127


@hot
def bits(mask: int) -> int:
    count = 0
    while mask:
        mask &= mask - 1
        count += 1
    return count


@hot
def money(rules: Ints, s: Ints, pile: int) -> int:
    total = 0
    for slot in range(MOST_COINS):
        total += rules[COIN + slot] * s[pile + slot]
    return int(total)


@part
def list_payments(rules: Ints, s: Ints, pile: int, price: int, move: int, out: Ints, n: int) -> int:
    """Add the move with each payment that holds no spare coin to out[n:], largest coins first."""
    packed, total, slot = 0, 0, rules[COINS] - 1
    while True:
        while slot >= 0 and paid(packed, slot) == s[pile + slot]:
            slot -= 1
        if slot >= 0 and total + rules[COIN + slot] < price:
            packed += 1 << 7 * slot
            total += rules[COIN + slot]
            continue
        if slot >= 0:
            out[n] = move + AMOUNT * (packed + (1 << 7 * slot))
            n += 1
        elif packed == 0:
            return n
        else:
            slot = 0
            while paid(packed, slot) == 0:
                slot += 1
            packed -= 1 << 7 * slot
            total -= rules[COIN + slot]
        slot -= 1


@hot
def sum_of(rules: Ints, packed: int) -> int:
    total = 0
    for slot in range(MOST_COINS):
        total += rules[COIN + slot] * paid(packed, slot)
    return int(total)


@part
def bank_pays(rules: Ints, s: Ints, cost: int) -> int:
    """Counts through every handful within the cost; of equal ones, the last has large coins."""
    packed = total = cards = best = top = 0
    while True:
        slot = 0
        while slot < rules[COINS] and (
            paid(packed, slot) == s[BANK + slot] or total + rules[COIN + slot] > cost
        ):
            count = paid(packed, slot)
            packed -= count << 7 * slot
            total -= count * rules[COIN + slot]
            cards -= count
            slot += 1
        if slot == rules[COINS]:
            return best
        packed += 1 << 7 * slot
        total += rules[COIN + slot]
        cards += 1
        if 1000 * total - cards >= top:
            best, top = packed, 1000 * total - cards


@hot
def copies_of_set(rules: Ints, counts: Ints, gems: int, at: int) -> int:
    most = 1000
    for member in range(at + MEMBER, at + MEMBER + 2 * rules[at + MEMBERS], 2):
        have, need = counts[gems + rules[member]], rules[member + 1]
        most = min(most, have if need == 1 else have // need)
    return most


@hot
def remove_set(rules: Ints, counts: Ints, gems: int, at: int, times: int) -> None:
    for member in range(at + MEMBER, at + MEMBER + 2 * rules[at + MEMBERS], 2):
        counts[gems + rules[member]] -= times * rules[member + 1]


@part
def bonus(rules: Ints, s: Ints, gems: int, genuine: int) -> int:
    """The best split of the counts at s[gems:] into sets of the `genuine` kinds."""
    index = total = best = depth = 0
    while True:
        for later in range(index, rules[SETS]):
            at = FIRST_SET + SET_BLOCK * later
            if rules[at + WANTS] & ~genuine == 0:
                times = copies_of_set(rules, s, gems, at)
                remove_set(rules, s, gems, at, times)
                s[USES + later] = times
                total += times * rules[at + BONUS]
                depth += times
        best = max(best, total)
        # Break up the last set whose gems a later one could use, and try again from there.
        index = rules[SETS]
        while True:
            if depth == 0:
                return int(best)
            index -= 1
            if s[USES + index]:
                at = FIRST_SET + SET_BLOCK * index
                times = 1 if rules[at + CONTESTED] else s[USES + index]
                remove_set(rules, s, gems, at, -times)
                s[USES + index] -= times
                total -= times * rules[at + BONUS]
                depth -= times
                if rules[at + CONTESTED]:
                    break
        index += 1


@part
def score(rules: Ints, s: Ints, seat: int, fakes: int) -> int:
    own = block(seat)
    total = s[own + FACE] + bonus(rules, s, own + GEMS, s[own + OWNED] & ~fakes)
    if s[own + OWNED] & fakes:
        for kind in range(rules[KINDS]):
            lost = rules[VALUE + kind] - rules[COST + kind]
            total -= (fakes >> kind & 1) * s[own + GEMS + kind] * lost
    return int(total)


@hot
def add_gem(rules: Ints, s: Ints, seat: int, kind: int, count: int) -> None:
    own = block(seat)
    s[own + GEMS + kind] += count
    s[own + GEM_COUNT] += count
    s[own + FACE] += count * rules[VALUE + kind]
    s[own + OWNED] = s[own + OWNED] & ~(1 << kind) | (s[own + GEMS + kind] > 0) << kind


@part
def means(rules: Ints, s: Ints, seat: int) -> int:
    total = money(rules, s, block(seat) + HAND)
    if seat != s[SELLER]:
        for kind in range(rules[KINDS]):
            total += s[block(seat) + GEMS + kind] * rules[COST + kind]
    return total
