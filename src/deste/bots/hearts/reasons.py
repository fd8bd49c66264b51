"""Why one choice at Hearts was better than another, where the table shows it. `deste.bots.review` has the sentences.

The codes, and what each says:
    pass_high_spade: With few low spades to guard it, {card} was better passed.
    keep_low_spades: Low spades like {played} protect you from the queen, so they are worth keeping.
    pass_empties_suit: Passing {card} would have emptied its suit, which makes room for discards.
    pass_high_card: {card} is more likely to take a trick than {played}.
    take_jack: {card} would have won the jack of diamonds.
    stop_moon: One player had taken every point so far, and {card} would have helped to stop a moon.
    shoot_moon: You had taken every point so far, and {card} would have kept your moon alive.
    unload_queen: This was a chance to give the queen of spades away.
    own_queen: The queen of spades was likely to come back to you.
    queen_still_out: The queen of spades was still out, and could fall under {played}.
    could_duck: {card} would have lost the trick, and left its points to someone else.
    duck_higher: {card} also loses the trick, and gets rid of a higher card.
    free_trick: The trick had no points and you played last, so it was a free chance to get rid of {card}.
    discard_high_spade: {card} could catch the queen of spades later, and this was a chance to get rid of it.
    discard_higher: {card} was more likely than {played} to take a trick later.
    safe_lead: Every other card of its suit was higher, so anyone who followed suit would beat {card}.
    unbeatable_lead: Nobody could beat {played}, so it took whatever the others threw on it.
"""

from deste.bots.hearts.normal import ENOUGH_GUARDS, HIGH_SPADES, LOW_SPADES, Table
from deste.cards import HEARTS, QUEEN, QUEEN_OF_SPADES, SPADES, SUIT_MASKS, Card, Cards, mask_of
from deste.games.base import Json
from deste.games.hearts import HeartsView
from deste.games.hearts.tricks import POINT_CARDS, card_points, trick_winner

Reason = tuple[str | None, Card, Card]


def explain(view: HeartsView, played: Cards, better: Cards) -> Json | None:
    if view.phase == "pass":
        code, card, made = _about_passing(view, played, better)
    else:
        (made,), (card,) = played, better
        code = _about_playing(Table(view), made, card)
    return {"code": code, "card": str(card), "played": str(made)} if code else None


def _about_passing(view: HeartsView, played: Cards, better: Cards) -> Reason:
    """Both passes come lowest card first."""
    hand = mask_of(view.hand)
    kept = [card for card in reversed(better) if card not in played]
    given = [card for card in played if card not in better]
    for card in kept:
        if card.bit & HIGH_SPADES and (hand & LOW_SPADES).bit_count() < ENOUGH_GUARDS:
            return "pass_high_spade", card, given[0]
    for made in given:
        if made.bit & LOW_SPADES and not mask_of(better) & LOW_SPADES:
            return "keep_low_spades", kept[0], made
    for card in kept:
        if not hand & SUIT_MASKS[card.suit] & ~mask_of(better):
            return "pass_empties_suit", card, given[0]
    return "pass_high_card" if kept[0].rank > given[0].rank + 3 else None, kept[0], given[0]


def _about_playing(table: Table, made: Card, card: Card) -> str | None:
    view = table.view
    on_table = mask_of(played for _, played in view.trick)
    leads_after = {choice: trick_winner((*view.trick, (-1, choice))) == -1 for choice in (made, card)}
    surely_wins = leads_after[card] and not (table.still_to_play and table.above(card))
    if surely_wins and (on_table | card.bit) & table.prize:
        return "take_jack"
    if surely_wins and (on_table | card.bit) & POINT_CARDS and (not leads_after[made] or table.above(made)):
        if table.shooter is not None:
            return "stop_moon"
        if [seat for seat, cards in enumerate(table.won) if cards] == [view.seat]:
            return "shoot_moon"
    if card == QUEEN_OF_SPADES and not leads_after[card]:
        return "unload_queen"
    if made == QUEEN_OF_SPADES and leads_after[made]:
        return "own_queen"
    if leads_after[made] and table.still_to_play and _catches_queen(table, made) and not _catches_queen(table, card):
        return "queen_still_out"
    if not view.trick:
        if table.above(card) and not table.below(card) and table.below(made):
            return "safe_lead"
        return "unbeatable_lead" if table.above(card) and not table.above(made) else None
    if card.suit != view.trick[0][1].suit:
        return _about_discarding(table, made, card)
    if leads_after[made] and not leads_after[card]:
        return "could_duck" if card_points(on_table | made.bit, view.rules) > 0 else None
    if card.rank < made.rank:
        return None
    if not leads_after[card]:
        return "duck_higher"
    return None if table.still_to_play or (on_table | card.bit) & POINT_CARDS else "free_trick"


def _about_discarding(table: Table, made: Card, card: Card) -> str | None:
    if table.shooter is not None:
        shooter_loses = table.shooter not in (trick_winner(table.view.trick), *table.still_to_play)
        heart, other = (card, made) if shooter_loses else (made, card)
        if heart.suit == HEARTS != other.suit:
            return "stop_moon"
    if _catches_queen(table, card) and not _catches_queen(table, made):
        return "discard_high_spade"
    higher = table.above(card) < table.above(made) and table.below(card) > table.below(made)
    return "discard_higher" if higher else None


def _catches_queen(table: Table, card: Card) -> bool:
    return table.queen_out and card.suit == SPADES and card.rank > QUEEN
