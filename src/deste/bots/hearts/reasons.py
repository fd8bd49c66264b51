"""Rules of thumb for why one choice at Hearts is better than another. Each holds exactly as `sentences` words it."""

from deste.bots.hearts.normal import ENOUGH_GUARDS, HIGH_SPADES, LOW_SPADES, Table
from deste.cards import HEARTS, QUEEN, QUEEN_OF_SPADES, SPADES, SUIT_MASKS, Card, Cards, cards_of, mask_of
from deste.games.base import Json
from deste.games.hearts import HeartsView
from deste.games.hearts.rules import PASS_OFFSETS
from deste.games.hearts.tricks import POINT_CARDS, card_points, trick_winner


def rule_of_thumb(view: HeartsView, played: Cards, better: Cards) -> Json | None:
    if view.phase == "pass":
        code, card, made = _about_passing(mask_of(view.hand), mask_of(played), mask_of(better))
    else:
        (made,), (card,) = played, better
        code = _about_playing(Table(view), made, card)
    if code is None:
        return None
    reason = {"code": code, "card": str(card), "played": str(made)}
    if code == "keep_guard":
        reason["guarded"] = str(cards_of(mask_of(view.hand) & HIGH_SPADES)[0])
    return reason


def _about_passing(hand: int, played: int, better: int) -> tuple[str | None, Card, Card]:
    kept, given = cards_of(better & ~played)[::-1], cards_of(played & ~better)
    for card in kept:
        if card.bit & HIGH_SPADES and (hand & LOW_SPADES).bit_count() < ENOUGH_GUARDS:
            return "pass_high_spade", card, given[0]
    for made in given:
        if made.bit & LOW_SPADES and not better & LOW_SPADES:
            return "keep_low_spades", kept[0], made
    if all(hand & suit & ~played for suit in SUIT_MASKS if hand & suit):
        for card in kept:
            if not hand & SUIT_MASKS[card.suit] & ~better:
                return "pass_empties_suit", card, given[0]
    much_higher = kept[0].rank > given[0].rank + 3 and kept[-1].rank >= given[-1].rank
    return "pass_high_card" if much_higher else None, kept[0], given[0]


def _about_playing(table: Table, made: Card, card: Card) -> str | None:
    trick = table.view.trick
    if code := _about_prizes(table, made, card) or _about_the_queen(table, made, card):
        return code
    if not trick:
        return _about_leading(table, made, card)
    if card.suit != trick[0][1].suit:
        return _about_discarding(table, made, card)
    return _about_following(table, made, card)


def _about_prizes(table: Table, made: Card, card: Card) -> str | None:
    view = table.view
    with_card = _on_table(table) | card.bit
    if not _surely_wins(table, card):
        return None
    if with_card & table.prize and not (_surely_wins(table, made) and (_on_table(table) | made.bit) & table.prize):
        return "take_jack"
    if with_card & POINT_CARDS and not _surely_wins(table, made):
        if table.shooter is not None:
            return "ends_moon"
        if [seat for seat, cards in enumerate(table.won) if cards] == [view.seat]:
            return "shoot_moon"
    return None


def _about_the_queen(table: Table, made: Card, card: Card) -> str | None:
    if card == QUEEN_OF_SPADES and not _is_ahead(table, card):
        return "unload_queen"
    if made == QUEEN_OF_SPADES and _is_ahead(table, made):
        return "queen_comes_back" if _surely_wins(table, made) else "own_queen"
    exposed = _is_ahead(table, made) and _catches_queen(table, made) and not _catches_queen(table, card)
    return "queen_still_out" if exposed and _queen_may_follow(table) else None


def _about_leading(table: Table, made: Card, card: Card) -> str | None:
    if table.above(card) and not table.below(card):
        return "safe_lead" if table.below(made) or not table.above(made) else None
    if table.above(card) and not table.above(made):
        return "unbeatable_lead"
    if _spends_guard(table, made, card):
        return "keep_guard"
    if card.bit & LOW_SPADES and made.suit != SPADES and table.queen_out and not table.hand & HIGH_SPADES:
        return "draw_queen"
    exposed = table.below(made) > table.above(made) and _void_behind(table, made) and not _void_behind(table, card)
    return "void_behind" if exposed else None


def _about_following(table: Table, made: Card, card: Card) -> str | None:
    on_table = _on_table(table)
    if _is_ahead(table, made) and not _is_ahead(table, card):
        if card_points(on_table, table.view.rules) > 0:
            return "could_duck"
        return "void_behind" if _void_behind(table, made) else None
    if card.rank < made.rank:
        return None
    if not _is_ahead(table, card):
        return "duck_higher"
    if (on_table | card.bit) & POINT_CARDS:
        return None
    if not table.still_to_play:
        return "free_trick"
    return "first_trick_high" if len(table.view.history) < 4 else None


def _about_discarding(table: Table, made: Card, card: Card) -> str | None:
    if table.shooter is not None and not _on_table(table) & POINT_CARDS:
        shooter_loses = table.shooter not in (trick_winner(table.view.trick), *table.still_to_play)
        if shooter_loses and card.suit == HEARTS and not made.bit & POINT_CARDS:
            return "ends_moon"
    if table.shooter == trick_winner(table.view.trick) and made.bit & POINT_CARDS and not card.bit & POINT_CARDS:
        return "stop_moon"
    if _catches_queen(table, card) and not _catches_queen(table, made):
        return "discard_high_spade"
    if _spends_guard(table, made, card):
        return "keep_guard"
    if table.above(card) < table.above(made) and table.below(card) > table.below(made):
        return "discard_higher"
    empties = [table.hand & SUIT_MASKS[each.suit] == each.bit for each in (card, made)]
    return "discard_empties_suit" if empties == [True, False] and table.out & SUIT_MASKS[card.suit] else None


def _on_table(table: Table) -> int:
    return mask_of(card for _, card in table.view.trick)


def _is_ahead(table: Table, card: Card) -> bool:
    return trick_winner((*table.view.trick, (-1, card))) == -1


def _surely_wins(table: Table, card: Card) -> bool:
    followers = [seat for seat in table.still_to_play if not table.voids[seat] >> card.suit & 1]
    return _is_ahead(table, card) and not (followers and table.above(card))


def _catches_queen(table: Table, card: Card) -> bool:
    return table.queen_out and card.suit == SPADES and card.rank > QUEEN


def _queen_may_follow(table: Table) -> bool:
    view = table.view
    seats = [seat for seat in table.still_to_play if not table.voids[seat] >> SPADES & 1]
    if QUEEN_OF_SPADES in view.passed:
        return (view.to_act[0] + PASS_OFFSETS[view.direction]) % 4 in seats
    return bool(seats)


def _void_behind(table: Table, card: Card) -> bool:
    """Whether a later player is out of this card's suit, and might hold a penalty card."""
    lacking = (table.voids[seat] for seat in table.still_to_play)
    return any(
        voids >> card.suit & 1
        and any(table.out & POINT_CARDS & SUIT_MASKS[suit] and not voids >> suit & 1 for suit in (HEARTS, SPADES))
        for voids in lacking
    )


def _spends_guard(table: Table, made: Card, card: Card) -> bool:
    in_danger = table.hand & HIGH_SPADES and (table.hand | table.out) & QUEEN_OF_SPADES.bit
    few = (table.hand & LOW_SPADES).bit_count() <= ENOUGH_GUARDS
    return bool(in_danger and few and table.out & SUIT_MASKS[SPADES] and made.bit & LOW_SPADES and card.suit != SPADES)
