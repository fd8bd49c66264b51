"""Matches and positions for the bots' tests."""

import random

import deste
from deste.cards import CARDS, parse_cards
from deste.games.pisti.rules import POINT_KEYS


def random_pisti_rules(chance):
    players = chance.choice([2, 2, 3, 4, 4])
    rules = {
        "players": players,
        "partners": players == 4 and chance.random() < 0.5,
        "leader": chance.randrange(players),
        "jack_pisti": chance.random() < 0.5,
        "last_card_pisti": chance.random() < 0.5,
    }
    return rules | {key: chance.choice([0, 1, 2, 5, 100]) for key in POINT_KEYS if chance.random() < 0.3}


def random_hearts_rules(chance):
    return {
        "target": 0,
        "passing": [chance.choice(["left", "right", "across", "none"])],
        "queen_breaks_hearts": chance.random() < 0.5,
        "jack_of_diamonds": chance.random() < 0.5,
        "moon": chance.choice(["add", "subtract"]),
    }


RANDOM_RULES = {"pisti": random_pisti_rules, "hearts": random_hearts_rules}


def turns(match, *levels):
    """Play the match out, yielding each view before its move. The levels repeat round the table."""
    while not match.over:
        seat = match.to_act[0]
        view = match.view(seat)
        yield view
        match.act(seat, deste.bot(levels[seat % len(levels)], seed=0).choose(view))


def finished(match, *levels):
    for _ in turns(match, *levels):
        pass
    return match


def deck_starting(cards):
    start = parse_cards(cards)
    return [*start, *(card for card in CARDS if card not in start)]


def after(game, deck, plays, rules=None):
    """The view of the seat to act, after these cards are played. A bluff is written like `bluff:7H`."""
    match = deste.Match(game, rules, decks=[deck])
    for card in plays.split():
        match.act(match.to_act[0], card.replace(":", " "))
    return match.view(match.to_act[0])


def with_hidden_cards_moved(match, seat, seed):
    """The same hand of Pişti so far, with the cards that the seat has not seen changing places.

    Once the face-down cards are captured the score tells their points, so then they stay where they are.
    """
    record, view = match.record(), match.view(seat)
    deck = list(parse_cards(record["decks"][0]))
    fixed = {*view.hand, *(card for _, card in view.history), *(() if view.last_capturer is None else deck[:4])}
    places = [at for at, card in enumerate(deck) if card not in fixed]
    moved = [deck[at] for at in places]
    random.Random(seed).shuffle(moved)
    for at, card in zip(places, moved, strict=True):
        deck[at] = card
    twin = deste.Match("pisti", record["rules"], decks=[deck])
    for player, card in view.history:
        if player is not None:
            twin.act(player, card)
    return twin
