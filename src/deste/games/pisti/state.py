"""The whole of a Pişti match, hidden cards included, and how a card changes it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from deste.cards import CARDS, JACK, Card, Cards, cards_of, mask_of
from deste.errors import IllegalAction
from deste.games.base import DeckSource, Events, Result, add_feats, check_turn, match_over, only_card, replaced
from deste.games.pisti.actions import Answer, Bluff, PistiAction
from deste.games.pisti.captures import Captures
from deste.games.pisti.claims import Claim, pisti_is_open, pisti_shares, why_no_claim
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


class Peek(NamedTuple):
    """The first pile's face-down cards, which the seat that took them is shown until its next action."""

    seat: int
    cards: Cards
    showing: bool = True


class PistiState(NamedTuple):
    rules: PistiRules
    tally: Tally
    captures: Captures
    to_act: tuple[int, ...]
    hands: tuple[int, ...]
    stock: Cards
    #: The top card is the last.
    pile: Cards
    #: Every card played in this hand, the face-down ones too.
    history: tuple[tuple[int | None, Card], ...]
    last: tuple[int, Card] | None
    #: Whether `last` was laid face down and has not been shown.
    last_is_hidden: bool = False
    claims: tuple[Claim, ...] = ()
    peek: Peek | None = None
    bottom: Card | None = None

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
        mars = not self.rules.target and not self.rules.hands and lead(totals, self.rules) > self.rules.mars_margin
        return Result(list(totals), winners, mars)

    def act(self, seat: int, action: PistiAction, decks: DeckSource) -> tuple["PistiState", Events]:
        rules, tally, captures, to_act, hands, stock, pile, history, _, _, claims, peek, bottom = self
        check_turn(seat, to_act)
        if peek and peek.showing and peek.seat == seat:
            peek = peek._replace(showing=False)
        if isinstance(action, Answer):
            return self._replace(peek=peek)._answer(seat, action, decks)
        if claims and claims[-1].answer is None:
            raise IllegalAction("answer_first", "A pişti has been claimed. Believe it or challenge it first.")
        if isinstance(action, Bluff):
            return self._replace(peek=peek)._claim(seat, action)

        card = only_card(action, hands[seat])
        play = _PLAYS[seat][card.number]
        events: Events = [{"type": "play", "seat": seat, "card": card}]
        if pile and card.rank in (JACK, pile[-1].rank):
            is_pisti = len(pile) == 1 and card.rank == pile[0].rank and self._pisti_is_open()
            if rules.peek and captures.last_capturer is None:
                peek = Peek(seat, cards_of(mask_of(pile) & ~mask_of(shown for _, shown in history)))
            captures = captures.take(rules, seat, (*pile, card), pisti_shares(card) if is_pisti else 0)
            events.append({"type": "capture", "seat": seat, "count": len(pile) + 1, "pisti": is_pisti})
            pile = ()
        else:
            pile = (*pile, card)
        hands = replaced(hands, seat, hands[seat] ^ card.bit)
        to_act, history = ((seat + 1) % len(hands),), (*history, play)
        fields = (rules, tally, captures, to_act, hands, stock, pile, history, play, False, claims, peek, bottom)
        state = _new(PistiState, fields)
        return (state, events) if any(hands) else state._played_out(events, decks)

    def set_points(self, values: object) -> "PistiState":
        rules = self.rules.with_points(values)
        if not self.to_act:
            raise match_over()
        hauls, last_capturer, *_ = self.captures
        return self._replace(rules=rules, captures=Captures.of(rules, self.tally.totals, hauls, last_capturer))

    def ending_with_this_hand(self) -> "PistiState":
        return self._replace(rules=self.rules._replace(hands=len(self.tally.sheet) + 1))

    def view(self, seat: int | None) -> PistiView:
        return self.views((seat,))[0]

    def views(self, seats: Iterable[int | None]) -> list[PistiView]:
        rules, tally, captures, to_act, hands, stock, pile, history, last, _, claims, peek, bottom = self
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
            bottom,
            claims,
            (),
            (),
        )
        views = []
        for seat in seats:
            hand = () if seat is None else cards_of(hands[seat])
            own = (rules, seat, hand, hand, 1) if seat in to_act else (rules, seat, hand, (), 0)
            view = _new(PistiView, own + public)
            if claims or self.last_is_hidden:
                view = self._with_claims(view)
            if peek and peek.seat == seat:
                view = view._replace(peeked=peek.cards if peek.showing else (), peek_memory=peek.cards)
            views.append(view)
        return views

    def _with_claims(self, view: PistiView) -> PistiView:
        """Take the other seats' face-down cards out of a view. Nobody plays a card while a claim is open."""
        hidden = {claim.at for claim in self.claims if claim.seat != view.seat and claim.answer != Answer.CHALLENGE}
        if hidden:
            view = view._replace(history=tuple([play for at, play in enumerate(self.history) if at not in hidden]))
        if self.last and self.last_is_hidden and self.last[0] != view.seat:
            view = view._replace(last=(self.last[0], None), top=None if view.claim else view.top)
        return view._replace(legal=(), pick=0) if view.claim else view

    def _pisti_is_open(self) -> bool:
        cards_left = len(self.stock) + sum(map(int.bit_count, self.hands))
        return pisti_is_open(self.rules, self.pile[-1] if self.pile else None, len(self.pile), cards_left)

    def _claim(self, seat: int, bluff: Bluff) -> tuple["PistiState", Events]:
        if not self.rules.bluff or not self._pisti_is_open():
            raise why_no_claim(self.rules, self.pile[-1] if self.pile else None, len(self.pile))
        card, (on,) = only_card(bluff.cards, self.hands[seat]), self.pile
        state = self._replace(
            to_act=((seat + 1) % len(self.hands),),
            hands=replaced(self.hands, seat, self.hands[seat] ^ card.bit),
            pile=(on, card),
            history=(*self.history, (seat, card)),
            last=(seat, card),
            last_is_hidden=True,
            claims=(*self.claims, Claim(seat, on, len(self.history))),
        )
        return state, [{"type": "claim", "seat": seat, "on": on}]

    def _answer(self, seat: int, answer: Answer, decks: DeckSource) -> tuple["PistiState", Events]:
        if not self.claims or self.claims[-1].answer is not None:
            raise IllegalAction("nothing_claimed", "Nobody has claimed a pişti, so there is nothing to answer.")
        claim, (on, card) = self.claims[-1], self.pile
        believed, matches = answer == Answer.BELIEVE, card.rank == on.rank
        shares = pisti_shares(on) * (1 if believed else 2)
        events: Events = [{"type": str(answer), "seat": seat, "claimer": claim.seat}]
        if not believed:
            events[0] |= {"card": card, "matches": matches, "points": shares * self.rules.pisti}
        state = self._replace(claims=(*self.claims[:-1], claim._replace(answer=answer)), last_is_hidden=believed)
        if believed or matches:
            events.append({"type": "capture", "seat": claim.seat, "count": 2, "pisti": True})
            captures = self.captures.take(self.rules, claim.seat, self.pile, shares, card.bit if believed else 0)
            state = state._replace(captures=captures, pile=())
        else:
            state = state._replace(captures=self.captures.catch_bluff(self.rules, seat, shares))
        return (state, events) if any(self.hands) else state._played_out(events, decks)

    def _played_out(self, events: Events, decks: DeckSource) -> tuple["PistiState", Events]:
        if not self.stock:
            return self._end_hand(events, decks)
        hands, stock = _deal_hands(self.stock, self.to_act[0], self.rules.players)
        return self._replace(hands=hands, stock=stock), [*events, {"type": "refill"}]

    def _end_hand(self, events: Events, decks: DeckSource) -> tuple["PistiState", Events]:
        rules, captures = self.rules, self.captures
        if self.pile:
            # The first pile never holds all four jacks, so someone has captured.
            assert captures.last_capturer is not None
            events.append({"type": "sweep", "seat": captures.last_capturer, "count": len(self.pile)})
            captures = captures.take(rules, captures.last_capturer, self.pile)
        score = score_hand(captures.hauls, rules)
        totals = tuple(map(int.__add__, self.tally.totals, score.scores))
        feats = add_feats(self.tally.feats, [self._hand_feats(seat) for seat in range(rules.players)])
        tally = Tally(totals, feats, (*self.tally.sheet, score), self.tally.decks_used)
        events.append({"type": "hand_end", "hand_number": len(tally.sheet), "totals": totals, **score.to_dict()})
        if _is_last_hand(rules, tally):
            captures = captures._replace(points=score.scores, scores=totals)
            return self._replace(tally=tally, captures=captures, to_act=(), pile=()), events
        state, dealing = deal(rules, tally, decks)
        return state._replace(last=self.last, last_is_hidden=self.last_is_hidden), events + dealing

    def _hand_feats(self, seat: int) -> dict[str, int]:
        dealt = mask_of(card for player, card in self.history if player == seat)
        return {
            "pistis": self.captures.pistis[seat],
            "cards": dealt.bit_count(),
            "jacks": (dealt & JACKS).bit_count(),
            "aces": (dealt & ACES).bit_count(),
        }


def start(rules: PistiRules, decks: DeckSource) -> tuple[PistiState, Events]:
    return deal(rules, Tally((0,) * rules.players, ({},) * rules.players), decks)


def _is_last_hand(rules: PistiRules, tally: Tally) -> bool:
    if rules.hands:
        return len(tally.sheet) == rules.hands
    return not rules.target or (max(tally.totals) >= rules.target and lead(tally.totals, rules) > 0)


def deal(rules: PistiRules, tally: Tally, decks: DeckSource) -> tuple[PistiState, Events]:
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
    captures = Captures.of(rules, tally.totals, (Haul(),) * rules.players, None)
    history = tuple((None, card) for card in (*buried, pile[-1]))
    event = {"type": "deal", "hand_number": len(tally.sheet) + 1, "buried": buried}
    bottom = deck[-1] if rules.open_bottom else None
    return PistiState(rules, tally, captures, (leader,), hands, stock, pile, history, None, bottom=bottom), [event]


def _deal_hands(stock: Cards, leader: int, players: int) -> tuple[tuple[int, ...], Cards]:
    hands = [0] * players
    for place in range(players):
        hands[(leader + place) % players] = mask_of(stock[place * HAND_SIZE : (place + 1) * HAND_SIZE])
    return tuple(hands), stock[players * HAND_SIZE :]
