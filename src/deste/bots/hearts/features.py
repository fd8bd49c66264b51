"""What the networks are told. Seats count from the mover, and ranks among the cards still in play.

`describe_position` and `describe_card` read only what the mover knows. `describe_deal`, for the critic, reads all
four hands: in play those are sampled hands, never the real ones.
"""

from deste.bots.compiled import Floats, Ints, compiled, count, highest, lowest
from deste.bots.hearts.simulator import (
    ALL_PICKS,
    BEST,
    BONUS,
    BREAKERS,
    BROKEN,
    DECK,
    DIAMONDS,
    DIRECTION,
    DISCARDED,
    HAND,
    HEARTS,
    JACK,
    LACKS,
    LED,
    PASSED,
    PENALTIES,
    PICKS,
    PLAYED,
    PLAYS,
    QUEEN,
    RANKS,
    SPADES,
    TAKEN,
    TRICK,
    TURN,
    WINNER,
    equals,
    gone,
    penalty,
    suit_of,
)

POSITION_SIZE = 256
CARD_SIZE = 64
DEAL_SIZE = 384
# Inputs that only training sets: the mover hunts the moon; and which seats do, or are older networks.
POSITION_BOLD = 255
DEAL_BOLD = 376
DEAL_OLDER = 380

ABOVE_QUEEN, BELOW_QUEEN = SPADES & -(QUEEN << 1), SPADES & (QUEEN - 1)
ABOVE_JACK = DIAMONDS & -(JACK << 1)
KEY_CARDS = (QUEEN, ABOVE_QUEEN, JACK, ABOVE_JACK)
NOBODY, SEVERAL = -1, -2


@compiled
def sole_taker(state: Ints) -> int:
    """The one seat that has taken penalty cards and so may yet shoot the moon, or NOBODY, or SEVERAL."""
    taker = NOBODY
    for seat in range(4):
        if state[TAKEN + seat] & PENALTIES:
            taker = seat if taker == NOBODY else SEVERAL
    return taker


@compiled
def in_other_hands(state: Ints) -> int:
    cards: int = DECK & ~(state[HAND + state[TURN]] | gone(state) | state[TRICK])
    return cards


@compiled
def received_cards(state: Ints) -> int:
    cards: int = state[PASSED + ((state[TURN] - state[DIRECTION]) & 3)]
    return cards if state[PICKS] == ALL_PICKS else 0


@compiled
def _describe_table(state: Ints, out: Floats) -> None:
    """Clear `out`, and put what everyone can see in its first 56 places."""
    for index in range(len(out)):
        out[index] = 0
    me, trick, live = state[TURN], state[TRICK], DECK & ~gone(state)
    out[state[DIRECTION]] = 1
    out[4] = (state[BONUS] & live) != 0
    out[5] = (state[BREAKERS] & QUEEN & live) != 0 and not state[BROKEN]
    out[6] = state[BROKEN]
    out[7] = (52 - state[PLAYS]) / 52
    out[8] = count(live & HEARTS) / 13
    out[9] = (live & QUEEN) != 0
    if state[PICKS] < ALL_PICKS:
        out[10 + state[PICKS] % 3] = 1
        return
    out[13 + (state[PLAYS] & 3)] = 1
    out[17 + (state[PLAYS] + 8) // 12] = 1  # the first trick alone, then three at a time
    taker = sole_taker(state)
    if trick:
        above = count(live & suit_of(state[BEST]) & -(2 << state[BEST]))
        out[22 + (state[BEST] >> 4)] = 1
        out[25 + ((state[WINNER] - me) & 3)] = 1
        out[29] = count(trick & HEARTS) / 2
        out[30] = (trick & QUEEN) != 0
        out[31] = (trick & state[BONUS]) != 0
        out[32] = above / 6
        out[33] = above == 0
        out[34] = state[WINNER] == taker
        out[35] = (state[BEST] & 15) / 12
    out[36] = taker == NOBODY
    out[37] = taker == SEVERAL
    if taker >= 0:
        out[38 + ((taker - me) & 3)] = 1
        out[42 + ((taker - me) & 3)] = count(state[TAKEN + taker] & HEARTS) / 6
        out[46 + ((taker - me) & 3)] = (state[TAKEN + taker] & QUEEN) != 0
        out[50] = count(state[LED + taker] & HEARTS) / 2
        out[51] = count(state[DISCARDED + taker] & ~PENALTIES & 0x007F007F007F007F) / 2  # shedding low cards
    if taker != SEVERAL:
        for step in range(4):
            out[52 + step] = count(state[TAKEN + ((me + step) & 3)]) / 20


@compiled
def describe_position(state: Ints, out: Floats) -> None:
    _describe_table(state, out)
    me = state[TURN]
    hand, others, received = state[HAND + me], in_other_hands(state), received_cards(state)
    given = state[PASSED + me] & others
    for index in range(4 if state[BONUS] else 2):
        cards = KEY_CARDS[index]
        out[56 + 4 * index] = count(hand & cards)
        out[57 + 4 * index] = count(others & ~given & cards)
        out[58 + 4 * index] = count(given & cards)
        out[59 + 4 * index] = count(received & cards)
    if QUEEN & (hand | others):
        out[72 + min(count(hand & BELOW_QUEEN), 4)] = 1
        out[77] = count(others & BELOW_QUEEN) / 6
    out[78] = state[TRICK] != 0 and (hand & suit_of(state[BEST])) == 0
    for suit in range(4):
        cards, at = RANKS << 16 * suit, 79 + 44 * suit
        mine, theirs = hand & cards, others & cards
        out[at + min(count(mine), 4)] = 1
        out[at + 5] = count(mine) / 4
        out[at + 6] = count(theirs) / 8
        out[at + 7] = theirs == 0
        out[at + 8] = count(given & cards) / 2
        out[at + 9] = count(received & cards) / 2
        out[at + 10] = count(given & cards & 0x1E001E001E001E00) / 2  # jacks and higher
        out[at + 11] = count(received & cards & 0x007F007F007F007F) / 2  # eights and lower
        rest, order = mine, 0
        while rest:
            bit = rest & -rest
            rest ^= bit
            under = count((mine | theirs) & (bit - 1))
            over = count(mine | theirs) - 1 - under
            if over < 8:
                out[at + 12 + over] = 1
            if under < 5:
                out[at + 20 + under] = 1
            if order < 4:
                out[at + 25 + order] = count(theirs & (bit - 1)) / 6
            order += 1
        if theirs == 0:
            continue
        for step in range(3):
            seat, place = (me + 1 + step) & 3, at + 29 + 5 * step
            played = state[PLAYED + seat] & cards
            if theirs & ~state[LACKS + seat] == 0:
                out[place] = 1
            elif played:
                # Players shed their high cards first, so a low one says that little is left.
                out[place + 1] = count(theirs >> lowest(played)) / count(theirs)
                out[place + 2] = count(theirs >> highest(played)) / count(theirs)
                out[place + 3] = count(state[DISCARDED + seat] & cards) / 2
                out[place + 4] = count(state[LED + seat] & cards) / 2


@compiled
def describe_card(state: Ints, card: int, out: Floats) -> None:
    for index in range(CARD_SIZE):
        out[index] = 0
    me, bit, cards, others = state[TURN], 1 << card, suit_of(card), in_other_hands(state)
    mine, theirs = state[HAND + me] & cards, others & cards
    given = state[PASSED + me] & theirs
    under, over = count(theirs & (bit - 1)), count(theirs >> card)
    out[card >> 4] = 1
    out[4] = bit == QUEEN
    out[5] = bit == state[BONUS]
    out[6] = (bit & ABOVE_QUEEN) != 0 and (theirs & QUEEN) != 0
    out[7] = (bit & ABOVE_JACK) != 0 and (theirs & state[BONUS]) != 0
    out[8] = (mine & ~bit & (QUEEN | state[BONUS])) != 0
    out[9] = (theirs & (QUEEN | state[BONUS])) != 0
    out[10] = (card & 15) / 12
    out[11 + min(over, 3)] = 1
    out[15 + min(under, 4)] = 1
    out[20] = under / max(under + over, 1)
    out[21] = count(theirs) / 8
    out[22] = count(mine & (bit - 1)) / 3
    out[23] = count(mine >> card >> 1) / 3
    out[24] = mine >> card == 1
    out[25] = (count(equals(state, card)) - 1) / 2
    out[25 + min(count(mine), 5)] = 1
    rest = mine & ~bit
    if rest:
        out[31] = count(theirs >> highest(rest)) / 6
    for order in range(3):
        if rest:
            out[32 + order] = count(theirs & ((rest & -rest) - 1)) / 6
            rest &= rest - 1
    out[35] = count(given >> card) / 2
    out[36] = count(given & (bit - 1)) / 2
    if state[PICKS] < ALL_PICKS:
        out[37] = 1
        return
    out[38] = (bit & received_cards(state)) != 0
    out[39] = count(theirs) <= 2
    trick, taker = state[TRICK], sole_taker(state)
    stake = penalty(trick | bit)
    if trick and not (cards >> state[BEST] & 1 and card > state[BEST]):
        follows = cards >> state[BEST] & 1
        out[40 + follows] = 1
        out[42] = follows and (mine & ((1 << state[BEST]) - 1)) >> card == 1  # the highest card that ducks
        out[43] = (bit & PENALTIES) != 0 and state[WINNER] == taker
        out[44] = (bit & PENALTIES) != 0 and taker >= 0 and state[WINNER] != taker
        out[45] = count(mine & (bit - 1)) == 0
    else:
        out[46 + (trick != 0)] = 1
        out[48] = stake / 13
        out[49] = stake > 0
        out[50] = stake > 0 and taker >= 0 and taker != me
        out[51] = ((trick | bit) & state[BONUS]) != 0
        _describe_threats(state, card, others, out)
    for step in range(3):
        seat = (me + 1 + step) & 3
        out[61 + step] = 1 if theirs & ~state[LACKS + seat] == 0 else count(state[DISCARDED + seat] & cards) / 4


@compiled
def _describe_threats(state: Ints, card: int, others: int, out: Floats) -> None:
    """For a card that would be winning the trick: what those still to play may do, were their cards dealt evenly."""
    me, theirs = state[TURN], others & suit_of(card)
    holders = 0
    for step in range(1, 4):
        holders += theirs & ~state[LACKS + ((me + step) & 3)] != 0
    miss = 1 - 1 / max(holders, 1)
    none_lower, none_higher = miss ** count(theirs & ((1 << card) - 1)), miss ** count(theirs >> card)
    stands, all_follow, overtakable, queen_behind = 1.0, 1.0, False, False
    for step in range(1, 4 - (state[PLAYS] & 3)):
        seat = (me + step) & 3
        receiver = step == state[DIRECTION]
        possible = others & ~state[LACKS + seat] & (DECK if receiver else ~state[PASSED + me])
        known = state[PASSED + me] & theirs if receiver else 0
        queen_behind |= (possible & QUEEN) != 0
        overtakable |= (possible & theirs) >> card != 0
        if possible & theirs == 0:
            out[52] += 0.5
            out[53] = max(out[53], (possible & QUEEN) != 0)
            all_follow = 0.0
        elif known & ((1 << card) - 1) == 0:
            stands *= 1 - none_lower * (1 if known else 1 - none_higher)
            all_follow *= 1 if known else 1 - none_lower * none_higher
    out[54] = stands
    out[55] = 1 - all_follow
    out[56] = not overtakable
    out[57] = queen_behind
    out[58] = stands * (1 - all_follow) * queen_behind
    out[59] = state[PLAYS] & 3 == 3
    out[60] = queen_behind and (1 << card & ABOVE_QUEEN) != 0


@compiled
def describe_deal(state: Ints, out: Floats) -> None:
    _describe_table(state, out)
    me, live = state[TURN], DECK & ~gone(state) & ~state[TRICK]
    for step in range(4):
        seat, at = (me + step) & 3, 56 + 80 * step
        hand = state[HAND + seat]
        if state[PICKS] < ALL_PICKS:
            hand |= state[PASSED + ((seat - state[DIRECTION]) & 3)]
            out[at] = count(state[PASSED + seat]) < 3
        elif state[TRICK] and step < 4 - (state[PLAYS] & 3):
            following = hand & suit_of(state[BEST])
            out[at + 1] = following == 0
            out[at + 2] = following >> state[BEST] != 0
            out[at + 3] = following != 0 and lowest(following) > state[BEST]
        if live & QUEEN:
            out[at + 4] = (hand & QUEEN) != 0
            out[at + 5] = (hand & ABOVE_QUEEN) != 0
            out[at + 6] = (hand & (QUEEN | ABOVE_QUEEN)) != 0 and max(0, 5 - count(hand & BELOW_QUEEN)) / 3
        out[at + 7] = (hand & state[BONUS]) != 0
        for suit in range(4):
            cards, place = live & RANKS << 16 * suit, at + 8 + 18 * suit
            rest = hand & cards
            if count(rest) < 3:
                out[place + count(rest)] = 1
            if rest == 0:
                continue
            out[place + 3] = count(rest) / 4
            out[place + 4] = count(cards & ~hand & ((rest & -rest) - 1)) / 4
            out[place + 5] = count((cards & ~hand) >> highest(rest)) / 4
            while rest:
                bit = rest & -rest
                rest ^= bit
                under = count(cards & (bit - 1))
                over = count(cards) - 1 - under
                if over < 7:
                    out[place + 6 + over] = 1
                if under < 5:
                    out[place + 13 + under] = 1
