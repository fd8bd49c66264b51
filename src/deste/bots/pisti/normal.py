"""A club player at Pişti: counts cards, saves its jacks, and leaves the next player as little as it can."""

from random import Random

from deste.bots.pisti.equilibrium import Stakes
from deste.bots.pisti.memory import Memory, next_hand_size
from deste.cards import JACK, Card
from deste.games.pisti import PistiView
from deste.games.pisti.scoring import card_points

#: What one captured card does toward having the most, as a share of that bonus.
CARD_SHARE = 0.08
#: How often it supposes that a player with no match bluffs.
SUPPOSED_BLUFFS = 0.06


def choose(view: PistiView, seed: int) -> tuple[str, ...]:
    memory, chance, stakes = Memory.of(view), Random(seed), Stakes.of(view.rules)
    if view.claim:
        holds = memory.chance_held(view.claim.on.rank, view.hand_sizes[view.claim.seat] + 1)
        return ("challenge" if stakes.bluff_rate(holds) < SUPPOSED_BLUFFS else "believe",)
    card = _card(view, memory, chance)
    if view.calls and view.top:
        # The likelier it is to have had a match, the more often it can pretend to.
        holds = memory.chance_held(view.top.rank, len(view.hand))
        if card.rank == view.top.rank or (card.rank != JACK and chance.random() < stakes.bluff_rate(holds)):
            return ("bluff", card)
    return (card,)


def _card(view: PistiView, memory: Memory, chance: Random) -> Card:
    jacks = [card for card in view.hand if card.rank == JACK]
    others = [card for card in view.hand if card.rank != JACK]
    if view.top:
        if matching := [card for card in view.hand if card.rank == view.top.rank]:
            return max(matching, key=lambda card: card_points(card.bit, view.rules))
        if jacks and _jack_is_due(view, memory, len(jacks)):
            return jacks[0]
    chance.shuffle(others)
    return min(others or jacks, key=lambda card: _cost_of_dropping(card, view, memory))


def _jack_is_due(view: PistiView, memory: Memory, jacks: int) -> bool:
    """A jack kept to the end of a deal may meet an empty pile, so the fewer cards are left the less it waits for."""
    spare_cards = len(view.hand) - jacks
    if not view.deck_size and spare_cards and jacks == 1 and not memory.pile_points and view.pile_size < 4:
        return False  # The last capture also takes whatever is left at the end.
    return bool(memory.pile_points) or view.pile_size >= spare_cards


def _cost_of_dropping(card: Card, view: PistiView, memory: Memory) -> float:
    """What the next player, always an opponent, can expect from this card."""
    rules = view.rules
    own_points = card_points(card.bit, rules)
    pile = memory.pile_points + own_points + (view.pile_size + 2) * CARD_SHARE * rules.most_cards
    held = next_hand_size(view)
    by_rank, by_jack = memory.chance_held(card.rank, held), memory.chance_held(JACK, held)
    cost = by_rank * (pile + (0 if view.pile_size else rules.pisti)) + (1 - by_rank) * by_jack * own_points
    if view.pile_size and not memory.unseen_of(card.rank):
        cost += 0.02 * rules.pisti  # A card that nobody can match is worth keeping for an empty pile.
    return cost
