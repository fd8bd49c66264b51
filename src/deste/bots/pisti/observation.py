"""What a learning agent is shown of a view. A rule that is not in use adds nothing, so older agents keep fitting."""

from collections.abc import Iterable

from deste.bots.base import Observation, seats_from_own
from deste.cards import CARDS, Card, Cards
from deste.games.pisti import PistiRules, PistiView
from deste.games.pisti.actions import ANSWERS, Answer

_CALLS = (*(f"bluff {card}" for card in CARDS), *ANSWERS)


def calls(rules: PistiRules) -> tuple[str, ...]:
    return _CALLS if rules.bluff else ()


def observe(view: PistiView, _picked: Cards) -> Observation:
    rules, plays = view.rules, view.plays
    seats = seats_from_own(view.seat, rules.players)
    pile = [card for _, card in plays[-view.pile_size :] if card] if view.pile_size else []
    this_deal = plays[len(plays) - (4 * rules.players - sum(view.hand_sizes)) :]
    planes: list[Iterable[Card]] = [view.hand, [card for _, card in view.history], pile, [view.top] if view.top else []]
    numbers = [view.pile_size / 10, view.pile_size == 1, view.deck_size / 48]
    for seat in seats:
        planes.append([card for player, card in this_deal if player == seat and card])
        numbers += [view.hand_sizes[seat] / 4, view.captured[seat] / 52, view.hand_points[seat] / 100]
        numbers += [view.scores[seat] / 100, seat == view.leader, seat == view.last_capturer]
    if rules.hands:
        numbers.append((rules.hands - view.hand_number) / 20)
    if rules.peek:
        planes.append(view.peek_memory)
    if rules.open_bottom:
        planes.append([view.bottom] if view.bottom else [])
    if rules.bluff:
        numbers.append(view.claim is not None)
        for seat in seats:
            claims = [claim for claim in view.claims if claim.seat == seat]
            planes += [[claim.on for claim in claims if claim.answer == answer] for answer in Answer]
    return planes, numbers
