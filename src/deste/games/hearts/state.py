"""The whole of a Hearts match, hidden cards included, and how a pass or a card changes it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from deste.cards import ACE, JACK, RANK_MASKS, TWO_OF_CLUBS, Card, Cards, cards_of, mask_of
from deste.errors import IllegalAction, InvalidInput
from deste.games.actions import CardAction
from deste.games.base import DeckSource, Events, Result, add_feats, check_held, check_turn, only_card, replaced
from deste.games.hearts.rules import PASS_OFFSETS, HeartsRules
from deste.games.hearts.tricks import (
    HEART_CARDS,
    POINT_CARDS,
    HandScore,
    Plays,
    broken_rule,
    card_points,
    legal_mask,
    score_hand,
    trick_winner,
)
from deste.games.hearts.view import HeartsView

SEATS = (0, 1, 2, 3)
NOTHING = (0, 0, 0, 0)
NO_CARDS: tuple[Cards, ...] = ((),) * 4


class Tally(NamedTuple):
    """The part of a match that changes only between hands."""

    totals: tuple[int, ...] = NOTHING
    feats: tuple[Mapping[str, int], ...] = ({},) * 4
    sheet: tuple[HandScore, ...] = ()


class Deal(NamedTuple):
    """The part of a hand that is settled before the first trick."""

    number: int
    dealer: int
    direction: str
    dealt: tuple[int, ...]
    phase: str
    passed: tuple[Cards, ...] = NO_CARDS
    received: tuple[Cards, ...] = NO_CARDS


class HeartsState(NamedTuple):
    rules: HeartsRules
    tally: Tally
    deal: Deal
    to_act: tuple[int, ...]
    hands: tuple[int, ...]
    trick: Plays = ()
    won: tuple[int, ...] = NOTHING
    taken: tuple[int, ...] = NOTHING
    hearts_broken: bool = False
    history: Plays = ()
    last: tuple[int, Card] | None = None

    @property
    def scores(self) -> tuple[int, ...]:
        return self.tally.totals

    @property
    def decks_used(self) -> int:
        return self.deal.number

    @property
    def feats(self) -> tuple[Mapping[str, int], ...]:
        return self.tally.feats

    @property
    def result(self) -> Result | None:
        if self.to_act:
            return None
        totals = self.tally.totals
        return Result(list(totals), [seat for seat in SEATS if totals[seat] == min(totals)], False)

    def act(self, seat: int, action: CardAction, decks: DeckSource) -> tuple["HeartsState", Events]:
        rules, tally, deal, to_act, hands, trick, won, taken, broken, history, _ = self
        if deal.phase == "pass":
            return self._pass(seat, action)
        check_turn(seat, to_act)
        hand = hands[seat]
        card = only_card(action, hand)
        if not card.bit & legal_mask(hand, trick, len(history) < 4, broken):
            raise broken_rule(hand, trick, len(history) < 4)

        play = (seat, card)
        trick = (*trick, play)
        events: Events = [{"type": "play", "seat": seat, "card": card}]
        if not broken and card.bit & (POINT_CARDS if rules.queen_breaks_hearts else HEART_CARDS):
            broken = True
            events.append({"type": "hearts_broken"})
        turn = (seat + 1) % 4
        if len(trick) == 4:
            turn = trick_winner(trick)
            trick_cards = trick[0][1].bit | trick[1][1].bit | trick[2][1].bit | card.bit
            points = card_points(trick_cards, rules)
            won = replaced(won, turn, won[turn] | trick_cards)
            taken = replaced(taken, turn, taken[turn] + points)
            events.append({"type": "trick", "seat": turn, "points": points})
            trick = ()
        hands = replaced(hands, seat, hand ^ card.bit)
        state = HeartsState(rules, tally, deal, (turn,), hands, trick, won, taken, broken, (*history, play), play)
        return (state, events) if len(history) < 51 else state._end_hand(events, decks)

    def set_points(self, values: object) -> "HeartsState":
        raise InvalidInput("no_point_values", "This game has no point values to set.")

    def ending_with_this_hand(self) -> "HeartsState":
        return self._replace(rules=self.rules._replace(hands=self.deal.number))

    def view(self, seat: int | None) -> HeartsView:
        rules, tally, deal, to_act, hands, trick, _, taken, broken, history, last = self
        hand = () if seat is None else cards_of(hands[seat])
        legal: Cards = ()
        pick = 0
        if seat is not None and seat in to_act:
            if deal.phase == "pass":
                legal, pick = hand, 3
            else:
                mask = legal_mask(hands[seat], trick, len(history) < 4, broken)
                legal, pick = hand if mask == hands[seat] else cards_of(mask), 1
        return HeartsView(
            rules,
            seat,
            hand,
            legal,
            pick,
            to_act,
            tally.totals,
            deal.phase,
            deal.direction,
            () if seat is None else deal.passed[seat],
            () if seat is None else deal.received[seat],
            trick,
            taken,
            broken,
            tuple(map(int.bit_count, hands)),
            deal.number,
            deal.dealer,
            last,
            tally.sheet,
            history,
        )

    def views(self, seats: Iterable[int | None]) -> list[HeartsView]:
        return list(map(self.view, seats))

    def _pass(self, seat: int, cards: Cards) -> tuple["HeartsState", Events]:
        if seat not in self.to_act:
            raise IllegalAction("already_passed", "You have already chosen your cards to pass.")
        chosen = mask_of(cards)
        if len(cards) != 3 or chosen.bit_count() != 3:
            raise IllegalAction("pass_three_cards", "Pass three different cards.")
        check_held(cards, self.hands[seat])
        hands = replaced(self.hands, seat, self.hands[seat] ^ chosen)
        deal = self.deal._replace(passed=replaced(self.deal.passed, seat, cards_of(chosen)))
        to_act = tuple(other for other in self.to_act if other != seat)
        events: Events = [{"type": "pass", "seat": seat}]
        if not to_act:
            received = tuple(deal.passed[(other - PASS_OFFSETS[deal.direction]) % 4] for other in SEATS)
            hands = tuple(hand | mask_of(new) for hand, new in zip(hands, received, strict=True))
            deal = deal._replace(phase="play", received=received)
            to_act = _opener(hands)
            events.append({"type": "exchange", "direction": deal.direction})
        return HeartsState(self.rules, self.tally, deal, to_act, hands, last=self.last), events

    def _end_hand(self, events: Events, decks: DeckSource) -> tuple["HeartsState", Events]:
        score = score_hand(self.won, self.rules)
        totals = tuple(map(int.__add__, self.tally.totals, score.scores))
        feats = [
            {
                "moons": int(score.moon == seat),
                "queens": int(score.queen == seat),
                "cards": 13,
                "jacks": (dealt & RANK_MASKS[JACK]).bit_count(),
                "aces": (dealt & RANK_MASKS[ACE]).bit_count(),
            }
            for seat, dealt in enumerate(self.deal.dealt)
        ]
        tally = Tally(totals, add_feats(self.tally.feats, feats), (*self.tally.sheet, score))
        events.append({"type": "hand_end", "hand_number": self.deal.number, "totals": totals, **score.to_dict()})
        if self.deal.number == self.rules.hands if self.rules.hands else max(totals) >= self.rules.target:
            return self._replace(tally=tally, deal=self.deal._replace(phase="over"), to_act=()), events
        state, dealing = _deal(self.rules, tally, decks)
        return state._replace(last=self.last), events + dealing


def start(rules: HeartsRules, decks: DeckSource) -> tuple[HeartsState, Events]:
    return _deal(rules, Tally(), decks)


def _deal(rules: HeartsRules, tally: Tally, decks: DeckSource) -> tuple[HeartsState, Events]:
    played = len(tally.sheet)
    deck = decks(played + 1)
    dealer = (rules.dealer + played) % 4
    hands = tuple(mask_of(deck[(seat - dealer - 1) % 4 :: 4]) for seat in SEATS)
    direction = rules.passing[played % len(rules.passing)]
    passing = direction != "none"
    deal = Deal(played + 1, dealer, direction, hands, "pass" if passing else "play")
    state = HeartsState(rules, tally, deal, SEATS if passing else _opener(hands), hands)
    return state, [{"type": "deal", "hand_number": deal.number}]


def _opener(hands: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(seat for seat in SEATS if hands[seat] & TWO_OF_CLUBS.bit)
