"""The whole of a Pişti match, hidden cards included, and how a card changes it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from deste.cards import CARDS, JACK, Card, Cards, cards_of, mask_of
from deste.games.actions import CardAction
from deste.games.base import DeckSource, Events, Result, add_feats, check_turn, match_over, only_card, replaced
from deste.games.pisti.rules import PistiRules
from deste.games.pisti.scoring import ACES, JACKS, HandScore, Haul, lead, score_hand
from deste.games.pisti.view import PistiView

HAND_SIZE = 4
#: Makes a named tuple in half the time of its own constructor, for those that every move makes.
_new = tuple.__new__
#: By seat and card. Every move copies the history, which is quicker when all tables share its items.
_PLAYS = tuple(tuple((seat, card) for card in CARDS) for seat in range(4))


class Tally(NamedTuple):
    """The part of a match that changes only between hands."""

    totals: tuple[int, ...]
    feats: tuple[Mapping[str, int], ...]
    sheet: tuple[HandScore, ...] = ()
    decks_used: int = 0


class Captures(NamedTuple):
    """Each seat's haul, with the public counters worked out once a capture instead of once a view."""

    hauls: tuple[Haul, ...]
    last_capturer: int | None
    points: tuple[int, ...]
    sizes: tuple[int, ...]
    pistis: tuple[int, ...]
    scores: tuple[int, ...]


class PistiState(NamedTuple):
    rules: PistiRules
    tally: Tally
    captures: Captures
    to_act: tuple[int, ...]
    hands: tuple[int, ...]
    stock: Cards
    #: The top card is the last.
    pile: Cards
    history: tuple[tuple[int | None, Card], ...]
    last: tuple[int, Card] | None

    @property
    def scores(self) -> tuple[int, ...]:
        return self.captures.scores

    @property
    def decks_used(self) -> int:
        return self.tally.decks_used

    @property
    def feats(self) -> tuple[Mapping[str, int], ...]:
        return self.tally.feats

    @property
    def result(self) -> Result | None:
        if self.to_act:
            return None
        totals = self.tally.totals
        winners = [seat for seat, total in enumerate(totals) if total == max(totals)]
        mars = not self.rules.target and lead(totals, self.rules) > self.rules.mars_margin
        return Result(list(totals), winners, mars)

    def act(self, seat: int, action: CardAction, decks: DeckSource) -> tuple["PistiState", Events]:
        rules, tally, captures, to_act, hands, stock, pile, history, _ = self
        check_turn(seat, to_act)
        card = only_card(action, hands[seat])
        hands = replaced(hands, seat, hands[seat] ^ card.bit)
        play = _PLAYS[seat][card.number]
        events: Events = [{"type": "play", "seat": seat, "card": card}]
        played_out = not any(hands)
        hand_ends = played_out and not stock

        if pile and card.rank in (JACK, pile[-1].rank):
            is_pisti = (
                len(pile) == 1
                and card.rank == pile[0].rank
                and (card.rank != JACK or rules.jack_pisti)
                and (rules.last_card_pisti or not hand_ends)
            )
            captures = self._capture(seat, (*pile, card), is_pisti)
            events.append({"type": "capture", "seat": seat, "count": len(pile) + 1, "pisti": is_pisti})
            pile = ()
        else:
            pile = (*pile, card)

        turn = (seat + 1) % len(hands)
        if played_out and stock:
            hands, stock = _deal_hands(stock, turn, rules.players)
            events.append({"type": "refill"})
        state = _new(PistiState, (rules, tally, captures, (turn,), hands, stock, pile, (*history, play), play))
        return state._end_hand(events, decks) if hand_ends else (state, events)

    def set_points(self, values: object) -> "PistiState":
        rules = self.rules.with_points(values)
        if not self.to_act:
            raise match_over()
        hauls, last_capturer, *_ = self.captures
        return self._replace(rules=rules, captures=_count(hauls, last_capturer, rules, self.tally))

    def view(self, seat: int | None) -> PistiView:
        return self.views((seat,))[0]

    def views(self, seats: Iterable[int | None]) -> list[PistiView]:
        rules, tally, captures, to_act, hands, stock, pile, history, last = self
        sheet = tally.sheet
        hand_number = len(sheet) + 1 if to_act else len(sheet)
        public = (
            to_act,
            captures.scores,
            captures.points,
            captures.sizes,
            captures.pistis,
            pile[-1] if pile else None,
            len(pile),
            len(stock),
            tuple(map(int.bit_count, hands)),
            hand_number,
            (rules.leader + hand_number - 1) % len(hands),
            captures.last_capturer,
            last,
            sheet,
            history,
        )
        views = []
        for seat in seats:
            hand = () if seat is None else cards_of(hands[seat])
            own = (rules, seat, hand, hand, 1) if seat in to_act else (rules, seat, hand, (), 0)
            views.append(_new(PistiView, own + public))
        return views

    def _capture(self, seat: int, cards: Cards, is_pisti: bool) -> Captures:
        old = self.captures.hauls[seat]
        double = is_pisti and cards[-1].rank == JACK
        new = Haul(old.cards | mask_of(cards), old.pistis + is_pisti, old.jack_pistis + double)
        side = self.rules.side_of(seat)
        hauls = tuple([new if other in side else haul for other, haul in enumerate(self.captures.hauls)])
        return _count(hauls, seat, self.rules, self.tally)

    def _end_hand(self, events: Events, decks: DeckSource) -> tuple["PistiState", Events]:
        rules, captures = self.rules, self.captures
        if self.pile:
            # The first pile never holds all four jacks, so someone has captured.
            assert captures.last_capturer is not None
            events.append({"type": "sweep", "seat": captures.last_capturer, "count": len(self.pile)})
            captures = self._capture(captures.last_capturer, self.pile, False)
        score = score_hand(captures.hauls, rules)
        totals = tuple(map(int.__add__, self.tally.totals, score.scores))
        feats = add_feats(self.tally.feats, [self._hand_feats(seat) for seat in range(rules.players)])
        tally = Tally(totals, feats, (*self.tally.sheet, score), self.tally.decks_used)
        events.append({"type": "hand_end", "hand_number": len(tally.sheet), "totals": totals, **score.to_dict()})
        if not rules.target or (max(totals) >= rules.target and lead(totals, rules) > 0):
            captures = captures._replace(points=score.scores, scores=totals)
            return self._replace(tally=tally, captures=captures, to_act=(), pile=()), events
        state, dealing = _deal(rules, tally, decks)
        return state._replace(last=self.last), events + dealing

    def _hand_feats(self, seat: int) -> dict[str, int]:
        dealt = mask_of(card for player, card in self.history if player == seat)
        return {
            "pistis": self.captures.pistis[seat],
            "cards": dealt.bit_count(),
            "jacks": (dealt & JACKS).bit_count(),
            "aces": (dealt & ACES).bit_count(),
        }


def start(rules: PistiRules, decks: DeckSource) -> tuple[PistiState, Events]:
    return _deal(rules, Tally((0,) * rules.players, ({},) * rules.players), decks)


def _count(hauls: tuple[Haul, ...], last_capturer: int | None, rules: PistiRules, tally: Tally) -> Captures:
    points = tuple([haul.points(rules) for haul in hauls])
    sizes = tuple([haul.cards.bit_count() for haul in hauls])
    pistis = tuple([haul.pistis for haul in hauls])
    return Captures(hauls, last_capturer, points, sizes, pistis, tuple(map(int.__add__, tally.totals, points)))


def _deal(rules: PistiRules, tally: Tally, decks: DeckSource) -> tuple[PistiState, Events]:
    number = tally.decks_used + 1
    while mask_of((deck := decks(number))[:4]) == JACKS:
        number += 1
    tally = tally._replace(decks_used=number)
    pile = deck[:4]
    buried = []
    while pile[-1].rank == JACK:
        buried.append(pile[-1])
        pile = (pile[-1], *pile[:-1])
    leader = (rules.leader + len(tally.sheet)) % rules.players
    hands, stock = _deal_hands(deck[4:], leader, rules.players)
    captures = _count((Haul(),) * rules.players, None, rules, tally)
    history = tuple((None, card) for card in (*buried, pile[-1]))
    event = {"type": "deal", "hand_number": len(tally.sheet) + 1, "buried": buried}
    return PistiState(rules, tally, captures, (leader,), hands, stock, pile, history, None), [event]


def _deal_hands(stock: Cards, leader: int, players: int) -> tuple[tuple[int, ...], Cards]:
    hands = [0] * players
    for place in range(players):
        hands[(leader + place) % players] = mask_of(stock[place * HAND_SIZE : (place + 1) * HAND_SIZE])
    return tuple(hands), stock[players * HAND_SIZE :]
