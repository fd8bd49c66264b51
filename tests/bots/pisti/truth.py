"""Holds each Pişti reason against its position. It shares no code with the reasons: cards are only two letters."""

from statistics import fmean

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "CDHS"]


def worth(card, rules):
    by_card = {"2C": rules.two_of_clubs, "TD": rules.ten_of_diamonds}
    return by_card.get(card, {"A": rules.ace, "J": rules.jack}.get(card[0], 0))


def takes(card, top):
    return top is not None and card[0] in ("J", top[0])


def seen_pile(view):
    cards = [str(card) for _, card in view.history]
    return cards[max(len(cards) - view.pile_size, 0) :]


def let_go_by(view, seat):
    """The top cards that this seat played onto without taking them, since the last cards were dealt."""
    tops, top = [], None
    for player, card in view.history:
        taking = player is not None and takes(card, top)
        if player == seat:
            tops.append(None if taking else top)
        top = None if taking else card
    since = 4 - view.hand_sizes[seat]
    return [top for top in tops[len(tops) - since :] if top]


def is_true(reason, view, played, better):
    """`played` and `better` are the two whole choices, as lists of words."""
    card, made, top, rules = reason["card"], reason["played"], view.top, view.rules
    elsewhere = set(DECK) - set(view.hand) - {each for _, each in view.history} - set(view.peek_memory)
    unseen, on = elsewhere - {view.bottom}, view.claim and view.claim.on
    claimed = 2 * rules.pisti * (2 if (on or top or "?")[0] == "J" else 1)
    made_down, card_down = played[0] == "bluff", better[0] == "bluff"
    after = (view.seat + 1) % rules.players

    def matching(one):
        assert view.bottom not in elsewhere or view.bottom[0] != one[0]
        return sum(other[0] == one[0] for other in unseen)

    assert card in better and made in played
    checks = {
        "missed_pisti": lambda: view.pile_size == 1 and card[0] == top[0] and (card[0] != "J" or rules.jack_pisti),
        "missed_capture": lambda: takes(card, top) and not takes(made, top),
        "capture_scores": lambda: takes(card, top) and takes(made, top) and worth(card, rules) > worth(made, rules),
        "jack_not_needed": lambda: takes(card, top) and made[0] == "J" != card[0],
        "jack_for_last": lambda: view.deck_size == 0 and made[0] == "J" != card[0],
        "jack_too_early": lambda: made[0] == "J" and top and not any(worth(each, rules) for each in seen_pile(view)),
        "jack_dropped": lambda: made[0] == "J" != card[0] and view.pile_size == 0,
        "rank_gone": lambda: matching(card) == 0 and view.pile_size == 0,
        "fewer_out": lambda: reason["card_out"] == matching(card) < matching(made) == reason["played_out"],
        "keep_safe_card": lambda: matching(made) == 0 and view.pile_size > 0,
        "rank_declined": lambda: view.hand_sizes[after] and card[0] in [each[0] for each in let_go_by(view, after)],
        "gave_points": lambda: not takes(made, top) and worth(made, rules) > worth(card, rules),
        "true_claim": lambda: card_down and card[0] == top[0],
        "bluff_chance": lambda: card_down and not made_down and made[0] != top[0],
        "bluff_risk": lambda: made_down and made[0] != top[0] and reason["points"] == claimed,
        "bluff_with_jack": lambda: made_down and made[0] == "J" != top[0],
        "bluff_with_points": lambda: card_down and worth(card, rules) > worth(made, rules),
        "bluff_exposes_points": lambda: made_down and made[0] != top[0] and worth(made, rules) > worth(card, rules),
        "claim_impossible": lambda: reason["on"] == on and matching(on) == 0 and card == "challenge",
        "claim_doubtful": lambda: (reason["on"], reason["n"], reason["points"]) == (on, matching(on), claimed),
        "claim_likely": lambda: (reason["on"], reason["n"], reason["points"]) == (on, matching(on), claimed),
    }
    return bool(checks[reason["code"]]())


def figure(code, view, hands, lines, choice):
    """What the reason's sentence counts, averaged over the deals."""
    return fmean(counts(view, deal, line, choice)[code] for deal, line in zip(hands, lines, strict=True))


def counts(view, deal, line, choice):
    rules, cards = view.rules, [DECK[number] for number in line]
    hands = [{card for number, card in enumerate(DECK) if mask >> number & 1} for mask in deal[: rules.players]]
    assert hands[view.seat] == set(view.hand) and tuple(map(len, hands)) == view.hand_sizes
    assert cards[0] == choice[0] and not set(cards) & {card for _, card in view.history}

    def ours(seat):
        return seat == view.seat or (rules.partners and seat == (view.seat + 2) % 4)

    pile = ["??"] * (view.pile_size - len(seen_pile(view))) + seen_pile(view)
    captures, last = [], view.last_capturer
    for at, card in enumerate(cards):
        seat = (view.seat + at) % rules.players
        hands[seat].remove(card)
        pile.append(card)
        if len(pile) > 1 and takes(card, pile[-2]):
            pisti = len(pile) == 2 and card[0] == pile[0][0] and (card[0] != "J" or rules.jack_pisti)
            barred = not rules.last_card_pisti and not view.deck_size and not any(hands)
            captures.append((ours(seat), pile, pisti and not barred))
            pile, last = [], seat
    won = [*captures, *([] if view.deck_size else [(ours(last), pile, False)])]
    open_to_pisti = len(pile) == 1 and (pile[0][0] != "J" or rules.jack_pisti)
    starter = (view.seat + len(cards)) % rules.players
    we_start, they_start = (view.deck_size > 0 and ours(starter) == mine for mine in (True, False))
    return {
        "pisti_chance": any(mine and pisti for mine, _, pisti in captures),
        "pisti_risk": any(not mine and pisti for mine, _, pisti in captures),
        "capture_chance": bool(captures) and captures[0][0],
        "capture_risk": bool(captures) and not captures[0][0],
        "points_won": sum(worth(card, rules) for mine, pile, _ in won if mine for card in pile),
        "points_lost": sum(worth(card, rules) for mine, pile, _ in won if not mine for card in pile),
        "cards_won": sum(len(pile) for mine, pile, _ in won if mine),
        "last_capture": last is not None and ours(last),
        "lone_card_risk": they_start and open_to_pisti,
        "lone_card_chance": we_start and open_to_pisti,
        "pile_left_risk": they_start * len(pile),
        "pile_left_chance": we_start * len(pile),
    }
