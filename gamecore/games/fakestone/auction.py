"""The rules of FAKE STONE's auctions."""

from collections import Counter
from itertools import combinations_with_replacement

from gamecore.game import seat_name
from gamecore.games.fakestone.state import (
    AUCTION_CARDS,
    UNKNOWN,
    Auction,
    Coins,
    State,
    bank_pays,
    coins,
    hand,
    noted,
    read_seats,
    receive,
    spell,
    spend,
    to_bank,
)
from gamecore.games.fakestone.table import Table


def openings(game: Table, state: State) -> list[str]:
    """The ways to play an auction card: one a turn, before buying, while there is a gem deck."""
    if not game.auctions or state.auctioned or state.bought or not state.left:
        return []
    held = game.may_hold(state, state.turn)
    return [
        f"auction {card} {seat_name(seat)} {gem}"
        for card in AUCTION_CARDS
        if held[card]
        for seat, gems in enumerate(state.gems)
        for gem in dict.fromkeys(gems)
    ]


def start(game: Table, state: State, words: str) -> State:
    card, owner, gem = words.split(" ", 2)
    [seller] = read_seats(owner)
    state = to_bank(state, state.turn, (card,))._replace(auctioned=True)
    if seller == state.turn:
        return _open(game, noted(state, seller, "passed", gem), seller, gem)
    if card == "forced":
        return _open(game, state, seller, gem)
    return state._replace(phase="consent", auction=Auction(seller, gem, seller))


def moves(game: Table, state: State, sale: Auction) -> list[str]:
    match state.phase:
        case "consent":
            return ["sell", "refuse"]
        case "offer":
            return [*(f"offer {gem}" for gem in dict.fromkeys(state.gems[sale.turn])), "lapse"]
        case "bid":
            most = means(game, state, sale, sale.turn)
            return ["pass", *(f"bid {bid}" for bid in range(least_bid(game, sale), most + 1))]
        case "pay":
            ways = game.ways_to_pay(state, sale.turn, sale.bid) + _all_coins(game, state, sale)
            return [f"pay {spell(way)}" for way in ways]
    return [f"give {gem}" for gem in _gems_to_give(game, state, sale)]


def least_bid(game: Table, sale: Auction) -> int:
    return max(sale.bid + 1, game.cost(sale.gem))


def means(game: Table, state: State, sale: Auction, seat: int) -> int:
    """The most that a seat can bid. The seller has only coins."""
    gems = () if seat == sale.seller else state.gems[seat]
    return game.most_money(state, seat) + sum(map(game.cost, gems))


def _all_coins(game: Table, state: State, sale: Auction) -> list[Coins]:
    """All of the winner's coins, if they fall short. An unknown hand may do so in several ways."""
    held = state.hands[sale.turn]
    unseen, ways = game.unseen_coins(state), []
    for extra in combinations_with_replacement(unseen, held.count(UNKNOWN)):
        way = coins(hand(held + extra))
        if sum(way) < sale.bid and Counter(extra) <= unseen:
            ways.append(way)
    gems = () if sale.turn == sale.seller else state.gems[sale.turn]
    enough = [way for way in ways if sum(way) + sum(map(game.cost, gems)) >= sale.bid]
    possible = means(game, state, sale, sale.turn) >= sale.bid
    return list(dict.fromkeys(enough if possible else ways))


def _gems_to_give(game: Table, state: State, sale: Auction) -> list[str]:
    """Gems go dearest first and stop at the debt, so none is given that could be spared."""
    gems = [gem for gem in state.gems[sale.turn] if not sale.cap or game.cost(gem) <= sale.cap]
    costs = [game.cost(gem) for gem in gems]
    owed = min(sale.owed, sum(costs))
    return [g for g in dict.fromkeys(gems) if sum(c for c in costs if c <= game.cost(g)) >= owed]


def apply(game: Table, state: State, sale: Auction, verb: str, rest: str) -> State:
    match verb:
        case "sell":
            return _open(game, noted(state, sale.seller, "passed", sale.gem), sale.seller, sale.gem)
        case "refuse":
            return state._replace(phase="offer", auction=sale._replace(turn=state.turn))
        case "offer":
            return _open(game, noted(state, state.turn, "passed", rest), state.turn, rest)
        case "lapse":
            return state._replace(phase="buy", auction=None)
        case "bid":
            return _next_bidder(game, state, sale._replace(bid=int(rest), leader=sale.turn))
        case "pass":
            return _next_bidder(
                game, state, sale._replace(out=tuple(sorted((*sale.out, sale.turn))))
            )
        case "pay":
            paid = tuple(int(word) for word in rest.split() if word != "nothing")
            if sale.turn == sale.seller:
                return _collect(game, to_bank(state, sale.turn, paid), sale)
            state = receive(spend(state, sale.turn, paid), sale.seller, paid)
            return _collect(game, state, sale._replace(owed=sale.bid - sum(paid)))
        case "give":
            state, cost = game.hand_over(state, sale.turn, sale.seller, rest), game.cost(rest)
            return _collect(game, state, sale._replace(owed=sale.owed - cost, cap=cost))
    raise ValueError(f"{verb!r} is no move of an auction.")


def _open(game: Table, state: State, seller: int, gem: str) -> State:
    return state._replace(phase="bid", auction=Auction(seller, gem, (seller + 1) % game.players))


def _next_bidder(game: Table, state: State, sale: Auction) -> State:
    for later in range(1, game.players):
        seat = (sale.turn + later) % game.players
        if seat not in sale.out and seat != sale.leader:
            return state._replace(auction=sale._replace(turn=seat))
    if sale.leader is not None:
        return state._replace(phase="pay", auction=sale._replace(turn=sale.leader))
    paid = bank_pays(coins(state.bank), game.cost(sale.gem))
    return receive(game.part_with(state, sale.seller, sale.gem), sale.seller, paid)._replace(
        phase="buy",
        auction=None,
        bank=hand((Counter(state.bank) - Counter(paid)).elements()),
        market=game.cards.ordered((*state.market, sale.gem)),
    )


def _collect(game: Table, state: State, sale: Auction) -> State:
    if sale.owed > 0 and _gems_to_give(game, state, sale):
        return state._replace(phase="give", auction=sale)
    state = noted(
        game.hand_over(state, sale.seller, sale.turn, sale.gem), sale.turn, "picked", sale.gem
    )
    return state._replace(phase="buy", auction=None)
