"""From a seat's view to the hands that the others may hold, each weighted by how well it explains their play."""

import math
from itertools import product
from typing import NamedTuple

import numpy as np

from deste.bots.compiled import Ints, Stream, compiled, count, lowest, random_below, random_member
from deste.bots.pisti import simulator as sim
from deste.bots.pisti.evaluator import STYLES, Evaluator, Weights
from deste.bots.pisti.styles import PRIOR, weigh_replies
from deste.cards import mask_of
from deste.games.pisti import PistiView
from deste.games.pisti.scoring import ACES, JACKS

#: Anyone may bluff or blunder: this share of moves is put down to chance, whatever the style.
SLIP = 0.04
#: A style that fits this much worse than the best is not looked at again in this deal.
RULED_OUT = 0.003
#: Enough to list every hand that one opponent can hold.
MOST_WORLDS = 3200
#: The cards that can score, and all the rest.
GROUPS = np.array([ACES, JACKS, sim.TWO_OF_CLUBS, sim.TEN_OF_DIAMONDS, 0])
GROUPS[-1] = sim.DECK - GROUPS.sum()
CHOOSE = np.array([[math.comb(total, chosen) for chosen in range(4)] for total in range(53)], np.float64)
#: Every way to take up to three cards from those groups.
MIXES = np.array([mix for mix in product(range(4), range(4), range(2), range(2), range(4)) if sum(mix) <= 3])


class Evidence(NamedTuple):
    """All that the seat to move has seen. The others' hands are empty in both states."""

    state: Ints
    #: The state when this deal began, and the cards played since.
    opening: Ints
    plays: Ints
    hand_sizes: Ints
    #: For each seat, how well each style fits its earlier deals, whose hands are all known by now.
    styles: Weights
    #: The rows of `MIXES` that the face-down cards can be, given what they added to the score.
    face_down: Ints


class Worlds(NamedTuple):
    """A row of four hands for each way that the cards may lie."""

    hands: Ints
    #: They add up to 1.
    weights: Weights
    #: `styles[world, seat]` is how likely each style is for that seat, if the cards lie so.
    styles: Weights
    #: Whether these are all the ways, or a random draw.
    complete: bool


def observe(view: PistiView, evaluator: Evaluator) -> Evidence:
    rules, seat = view.rules, view.to_act[0]
    shown = [card for player, card in view.history if player is None]
    plays = np.array([card.number for player, card in view.history if player is not None], np.int64)
    earlier = len(plays) - len(plays) % (4 * rules.players)
    opening = sim.new_state(rules, view.leader)
    sim.begin(opening, mask_of(shown), shown[-1].number, 0)
    styles = np.tile(PRIOR, (rules.players, 1))
    state = opening.copy()
    _recall(opening, state, plays, earlier, styles, evaluator)
    styles[styles < RULED_OUT * styles.max(axis=1, keepdims=True)] = 0
    state[sim.HAND + seat] = mask_of(view.hand)

    face_down = MIXES[MIXES.sum(axis=1) == 4 - len(shown)]
    values = np.append(state[sim.ACE_VALUE : sim.PISTI_VALUE], 0)
    if view.last_capturer is None:
        unseen = int(state[sim.UNSHOWN] ^ state[sim.HAND + seat])
        state[sim.FACE_DOWN_POINTS] = round(sim.points_of(state, unseen) * (4 - len(shown)) / unseen.bit_count())
    else:
        points = state[sim.POINTS : sim.POINTS + len(rules.sides)]
        face_down = face_down[face_down @ values == sum(view.hand_points[: len(points)]) - points.sum()]
        points[:] = view.hand_points[: len(points)]
    return Evidence(state, opening, plays[earlier:], np.array(view.hand_sizes), styles, face_down)


def imagine(evidence: Evidence, evaluator: Evaluator, stream: Stream) -> Worlds:
    state, opening, plays, hand_sizes, styles, face_down = evidence
    rows, ways = np.empty((2, MOST_WORLDS, 5), np.int64), np.zeros((2, MOST_WORLDS))
    size = _list_hands(state, hand_sizes, rows, ways)
    if size:
        _count_face_down(state, face_down, rows[0, :size], ways[0])
    else:
        _draw_hands(state, hand_sizes, face_down, rows[0], np.empty(52, np.int64), stream)
    possible = ways[0, :size].nonzero()[0] if size else np.arange(MOST_WORLDS)
    hands, weights = rows[0, possible], ways[0, possible] if size else np.ones(MOST_WORLDS)

    odds, keys = np.ones((len(hands), len(styles), STYLES)), np.empty(len(hands), np.int64)
    for seat in range(len(styles)):
        if seat != state[sim.TURN]:
            _find_keys(hands[:, seat].copy(), keys)
            _, firsts, places = np.unique(keys, return_index=True, return_inverse=True)
            fits = np.tile(styles[seat], (len(firsts), 1))
            _fit_styles(opening, plays, seat, hands[firsts, seat], fits, state.copy(), evaluator)
            totals = fits.sum(axis=1)
            weights *= totals[places]
            odds[:, seat] = (fits / totals[:, None])[places]
    return Worlds(hands, weights / weights.sum(), odds, size > 0)


@compiled
def _learn_from(state: Ints, card: int, odds: Weights, evaluator: Evaluator) -> None:
    """Multiply each style's odds by the chance that it plays this kind of card here."""
    size = weigh_replies(state, odds, 0.0, evaluator)
    for style in range(STYLES):
        chance = 0.0
        for at in range(size):
            if sim.kind_of(evaluator.cards[at]) == sim.kind_of(card):
                chance += (1 - SLIP) * evaluator.replies[at, style] + SLIP * odds[style] / size
        odds[style] = chance


@compiled
def _recall(opening: Ints, state: Ints, plays: Ints, earlier: int, styles: Weights, evaluator: Evaluator) -> None:
    """Replay the hand so far, judging the others' styles by the finished deals."""
    players = opening[sim.PLAYERS]
    me = (opening[sim.LEADER] + len(plays)) % players
    for start in range(0, earlier, 4 * players):
        sim.begin_deal(opening)
        for at in range(start, start + 4 * players):
            opening[sim.HAND + (opening[sim.LEADER] + at) % players] |= 1 << plays[at]
        for at in range(start, start + 4 * players):
            if opening[sim.TURN] != me:
                _learn_from(opening, plays[at], styles[opening[sim.TURN]], evaluator)
            sim.play(opening, plays[at])
    sim.begin_deal(opening)
    sim.copy_state(opening, state)
    for at in range(earlier, len(plays)):
        sim.play(state, plays[at])


@compiled
def _list_hands(state: Ints, hand_sizes: Ints, hands: Ints, weights: Weights) -> int:
    """List the others' hands by kind in `hands[0]`, with the number of ways to get each. Returns 0 if too many.

    Cards are added one at a time, in rising kinds. A row's fifth entry is the kind that was added last.
    """
    me = state[sim.TURN]
    side = (state[sim.IN_HANDS] - hand_sizes[me]) & 1  # so that the last round writes to hands[0]
    for seat in range(5):
        hands[side, 0, seat] = state[sim.HAND + me] if seat == me else 0
    weights[side, 0] = 1
    size = 1
    for seat in range(state[sim.PLAYERS]):
        for held in range(hand_sizes[seat] if seat != me else 0):
            grown = 0
            for row in range(size):
                free = _left_over(state, hands[side, row])
                for kind in range(hands[side, row, 4] if held else 0, len(sim.KINDS)):
                    if not free & sim.KINDS[kind]:
                        continue
                    if grown == MOST_WORLDS:
                        return 0
                    for field in range(4):
                        hands[1 - side, grown, field] = hands[side, row, field]
                    hands[1 - side, grown, seat] |= 1 << lowest(free & sim.KINDS[kind])
                    hands[1 - side, grown, 4] = kind
                    copies = count(hands[1 - side, grown, seat] & sim.KINDS[kind])
                    weights[1 - side, grown] = weights[side, row] * count(free & sim.KINDS[kind]) / copies
                    grown += 1
            side, size = 1 - side, grown
    return size


@compiled
def _draw_hands(state: Ints, hand_sizes: Ints, face_down: Ints, hands: Ints, deck: Ints, stream: Stream) -> None:
    """Deal at random: first face-down cards that fit the score, then the hands from what is left."""
    me = state[sim.TURN]
    unseen = unlisted = state[sim.UNSHOWN] ^ state[sim.HAND + me]
    size = count(unseen)
    for at in range(size):
        deck[at] = unlisted & -unlisted
        unlisted ^= deck[at]
    ways_a_row = _ways(face_down, unseen) / len(hands)
    mixes, covered = 0, 0.0
    for row in range(len(hands)):
        while covered < (row + 0.5) * ways_a_row:
            covered += _ways(face_down[mixes : mixes + 1], unseen)
            mixes += 1
        hidden = 0
        for group in range(len(GROUPS)):
            for _ in range(face_down[mixes - 1, group]):
                hidden |= 1 << random_member(stream, unseen & GROUPS[group] & ~hidden)
        dealt = 0
        for seat in range(4):
            hands[row, seat] = state[sim.HAND + me] if seat == me else 0
            while seat < state[sim.PLAYERS] and count(hands[row, seat]) < hand_sizes[seat]:
                drawn = dealt + random_below(stream, size - dealt)
                deck[dealt], deck[drawn] = deck[drawn], deck[dealt]
                hands[row, seat] |= deck[dealt] & ~hidden
                dealt += 1


@compiled
def _left_over(state: Ints, hands: Ints) -> int:
    cards: int = state[sim.UNSHOWN] & ~(hands[0] | hands[1] | hands[2] | hands[3])
    return cards


@compiled
def _ways(mixes: Ints, cards: int) -> float:
    """In how many ways one of these mixes can be taken from these cards."""
    ways = 0.0
    for mix in range(len(mixes)):
        ways_of_mix = 1.0
        for group in range(len(GROUPS)):
            ways_of_mix *= CHOOSE[count(cards & GROUPS[group]), mixes[mix, group]]
        ways += ways_of_mix
    return ways


@compiled
def _count_face_down(state: Ints, face_down: Ints, hands: Ints, weights: Weights) -> None:
    """Weigh listed hands by how many sets of face-down cards they leave possible."""
    for row in range(len(hands)):
        weights[row] *= _ways(face_down, _left_over(state, hands[row]))


@compiled
def _find_keys(hands: Ints, keys: Ints) -> None:
    """Number the hands of up to three cards by their kinds. Full hands, from which nothing was played, are all 0."""
    for row in range(len(hands)):
        keys[row] = size = 0
        for kind in range(len(sim.KINDS) if count(hands[row]) < 4 else 0):
            for _ in range(count(hands[row] & sim.KINDS[kind])):
                size += 1
                keys[row] += int(CHOOSE[kind + size - 1, size])


@compiled
def _fit_styles(
    opening: Ints, plays: Ints, seat: int, hands: Ints, fits: Weights, state: Ints, evaluator: Evaluator
) -> None:
    """For each hand that the seat may hold now, multiply each style's odds by the chance of its plays in this deal."""
    players = opening[sim.PLAYERS]
    for row in range(len(hands)):
        sim.copy_state(opening, state)
        for other in range(players):
            state[sim.HAND + other] = sim.unknown_cards(4)
        state[sim.HAND + seat] = hands[row]
        for at in range((seat - opening[sim.LEADER]) % players, len(plays), players):
            state[sim.HAND + seat] |= 1 << plays[at]
        for card in plays:
            if state[sim.TURN] == seat:
                _learn_from(state, card, fits[row], evaluator)
            else:
                state[sim.HAND + state[sim.TURN]] &= state[sim.HAND + state[sim.TURN]] - 1
            sim.play(state, card)
