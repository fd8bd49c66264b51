"""Holds each Hearts reason against its position. It shares no code with the reasons: cards are only two letters."""

from statistics import fmean

RANKS = "23456789TJQKA"
DECK = [rank + suit for rank in RANKS for suit in "CDHS"]
PENALTIES = {card for card in DECK if card[1] == "H" or card == "QS"}


def rank(card):
    return RANKS.index(card[0])


def winner(trick):
    return max((play for play in trick if play[1][1] == trick[0][1][1]), key=lambda play: rank(play[1]))[0]


def tricks(plays):
    return [plays[at : at + 4] for at in range(0, len(plays), 4)]


def taken(plays):
    cards = [set(), set(), set(), set()]
    for trick in tricks(plays):
        if len(trick) == 4:
            cards[winner(trick)] |= {card for _, card in trick}
    return cards


def low_spade(card):
    return card[1] == "S" and rank(card) < rank("QS")


def is_true(reason, view, played, better):
    """`played` and `better` are the two whole choices, as lists of words."""
    me, hand, plays = view.seat, [str(card) for card in view.hand], [(seat, str(card)) for seat, card in view.history]
    card, made = reason["card"], reason["played"]
    trick = plays[len(plays) // 4 * 4 :]
    table = {each for _, each in trick}
    out = set(DECK) - set(hand) - {each for _, each in plays}
    later = [(me + step) % 4 for step in range(1, 4 - len(trick))]
    lacks = {(seat, each[0][1][1]) for each in tricks(plays) for seat, shown in each if shown[1] != each[0][1][1]}
    takers = [seat for seat, cards in enumerate(taken(plays)) if cards & PENALTIES]
    opponent_has_all = len(takers) == 1 and takers != [me]

    def above(one):
        return [other for other in out if other[1] == one[1] and rank(other) > rank(one)]

    def ahead(one):
        return winner([*trick, (me, one)]) == me

    def sure_to_win(one):
        return ahead(one) and (not above(one) or all((seat, one[1]) in lacks for seat in later))

    def may_hold(seat, one):
        receiver = (me + {"left": 1, "across": 2, "right": 3, "none": 0}[view.direction]) % 4
        return one in out and (seat, one[1]) not in lacks and (one not in view.passed or seat == receiver)

    assert card in better and card not in played and made in played and made not in better
    assert reason["code"].startswith(("pass_", "keep_low")) == (view.phase == "pass")
    discards = bool(trick) and card[1] != trick[0][1][1]
    checks = {
        "pass_high_spade": lambda: card in ("QS", "KS", "AS") and sum(map(low_spade, hand)) < 4,
        "keep_low_spades": lambda: low_spade(made),
        "pass_empties_suit": lambda: all(each in better for each in hand if each[1] == card[1]),
        "pass_high_card": lambda: rank(card) - rank(made) >= 4,
        "unload_queen": lambda: card == "QS" and not ahead(card),
        "queen_comes_back": lambda: made == "QS" and sure_to_win(made),
        "own_queen": lambda: made == "QS" and ahead(made),
        "queen_still_out": lambda: made in ("KS", "AS") and ahead(made) and any(may_hold(s, "QS") for s in later),
        "discard_high_spade": lambda: "QS" in out and card in ("KS", "AS") and discards,
        "draw_queen": lambda: not trick and low_spade(card) and "QS" in out,
        "keep_guard": lambda: low_spade(made) and reason["guarded"] in {"QS", "KS", "AS"} & set(hand),
        "could_duck": lambda: not ahead(card) and ahead(made) and table & PENALTIES,
        "void_behind": lambda: (
            ahead(made) and any((s, made[1]) in lacks and any(may_hold(s, each) for each in PENALTIES) for s in later)
        ),
        "safe_lead": lambda: not trick and 0 < len(above(card)) == sum(each[1] == card[1] for each in out),
        "unbeatable_lead": lambda: not trick and not above(made),
        "duck_higher": lambda: not ahead(card) and not ahead(made) and rank(card) > rank(made),
        "free_trick": lambda: not later and not (table | {card}) & PENALTIES,
        "first_trick_high": lambda: len(plays) < 4 and rank(card) > rank(made),
        "discard_higher": lambda: discards and len(above(card)) < len(above(made)),
        "discard_empties_suit": lambda: [each for each in hand if each[1] == card[1]] == [card],
        "ends_moon": lambda: (
            opponent_has_all
            and (table | {card}) & PENALTIES
            and (sure_to_win(card) or takers[0] not in (winner([*trick, (me, card)]), *later))
        ),
        "stop_moon": lambda: opponent_has_all and made in PENALTIES and winner(trick) == takers[0],
        "shoot_moon": lambda: takers == [me] and sure_to_win(card),
        "take_jack": lambda: view.rules.jack_of_diamonds and "JD" in table | {card} and sure_to_win(card),
    }
    return bool(checks[reason["code"]]())


def from_bits(mask):
    return {card for card in DECK if mask >> 16 * "CDHS".index(card[1]) + rank(card) & 1}


def replayed(view, hands, line, choice):
    """The whole hand's plays, once the deal and the line have been held against the view and the rules."""
    hands, plays = [from_bits(mask) for mask in hands], [(seat, str(card)) for seat, card in view.history]
    assert hands[view.seat] == set(view.hand)
    rest = [RANKS[index % 16] + "CDHS"[index // 16] for index in line[len(plays) :]]
    assert sorted([*rest, *(card for _, card in plays)]) == sorted(DECK)
    if view.phase == "pass":
        # The others' passes are not told, but the seat's own kept cards show who leads.
        kept = set(view.hand) - set(choice)
        return next(found for seat in range(4) if kept <= cards_of(found := extended([], rest, seat), view.seat))
    assert rest[0] == choice[0]
    whole = extended(plays, rest, view.seat)
    assert all(cards_of(whole[len(plays) :], seat) == hands[seat] for seat in range(4))
    for at, (seat, card) in enumerate(whole):
        led = whole[at // 4 * 4][1][1]
        assert card[1] == led or all(each[1] != led for each in cards_of(whole[at:], seat))
    return whole


def cards_of(plays, seat):
    return {card for player, card in plays if player == seat}


def extended(plays, cards, seat):
    plays = list(plays)
    for card in cards:
        plays.append((seat, card))
        seat = (seat + 1) % 4 if len(plays) % 4 else winner(plays[-4:])
    return plays


def figure(code, view, hands, lines, choice):
    """What the reason's sentence counts, averaged over the deals."""

    def count(plays):
        cards, trick = taken(plays), tricks(plays)[len(view.history) // 4]
        return {
            "queen_risk": "QS" in cards[view.seat],
            "hearts_taken": sum(card[1] == "H" for card in cards[view.seat]),
            "moon_risk": any(cards[seat] >= PENALTIES for seat in range(4) if seat != view.seat),
            "moon_chance": cards[view.seat] >= PENALTIES,
            "jack_chance": "JD" in cards[view.seat],
            "trick_risk": winner(trick) == view.seat and any(card in PENALTIES for _, card in trick),
        }[code.removeprefix("pass_")]

    return fmean(count(replayed(view, deal, line, choice)) for deal, line in zip(hands, lines, strict=True))
