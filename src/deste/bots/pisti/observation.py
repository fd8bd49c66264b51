"""What a learning agent is shown of a view."""

from collections.abc import Iterable

from deste.bots.base import Observation, seats_from_own
from deste.cards import Card, Cards
from deste.games.pisti import PistiView


def observe(view: PistiView, _picked: Cards) -> Observation:
    shown = [card for _, card in view.history]
    pile = shown[-view.pile_size :] if view.pile_size else []
    this_deal = view.history[len(shown) - (4 * view.rules.players - sum(view.hand_sizes)) :]
    planes: list[Iterable[Card]] = [view.hand, shown, pile, pile[-1:]]
    numbers = [view.pile_size / 10, view.pile_size == 1, view.deck_size / 48]
    for seat in seats_from_own(view.seat, view.rules.players):
        planes.append([card for player, card in this_deal if player == seat])
        numbers += [view.hand_sizes[seat] / 4, view.captured[seat] / 52, view.hand_points[seat] / 100]
        numbers += [view.scores[seat] / 100, seat == view.leader, seat == view.last_capturer]
    return planes, numbers
