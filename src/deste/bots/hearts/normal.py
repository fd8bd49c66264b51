"""A club player at Hearts: passes its dangers, ducks, unloads the queen of spades and stops a moon."""

from deste.cards import (
    ALL_MASK,
    CLUBS,
    DIAMONDS,
    HEARTS,
    JACK,
    JACK_OF_DIAMONDS,
    QUEEN,
    QUEEN_OF_SPADES,
    SPADES,
    SUIT_MASKS,
    Card,
    Cards,
    mask_of,
)
from deste.games.hearts import HeartsView
from deste.games.hearts.tricks import HEART_CARDS, POINT_CARDS, card_points, trick_winner

LOW_SPADES = SUIT_MASKS[SPADES] & QUEEN_OF_SPADES.bit - 1
HIGH_SPADES = SUIT_MASKS[SPADES] & ~LOW_SPADES
#: With this many low spades, the high ones can wait until the suit has run out.
ENOUGH_GUARDS = 4


def choose(view: HeartsView, seed: int) -> Cards:
    if view.phase == "pass":
        return _pass(view)
    table = Table(view)
    if not view.trick:
        return (min(view.legal, key=table.cost_of_leading),)
    if view.legal[0].suit == view.trick[0][1].suit:
        return (table.follow(),)
    return (table.discard(),)


def _pass(view: HeartsView) -> Cards:
    hand = mask_of(view.hand)

    def danger(card: Card) -> float:
        suit = hand & SUIT_MASKS[card.suit]
        if card.suit == SPADES:
            if card.bit & LOW_SPADES or (hand & LOW_SPADES).bit_count() >= ENOUGH_GUARDS:
                return card.rank - 20
            return 40 if card.rank == QUEEN else 20 + card.rank
        if view.rules.jack_of_diamonds and card.suit == DIAMONDS and card.rank >= JACK:
            return 0
        low_cards = (suit & (1 << 4 * 4) - 1).bit_count()
        if card.suit == HEARTS:
            return card.rank + 2 - 1.5 * low_cards
        # Emptying a suit makes room for discards, and one club goes safely on the first trick.
        length = suit.bit_count() - (card.suit == CLUBS)
        return card.rank - low_cards + max(4 - length, 0) * 1.5

    chosen = []
    for _ in range(view.pick):
        card = max((card for card in view.hand if card.bit & hand), key=danger)
        chosen.append(card)
        hand ^= card.bit
    return tuple(chosen)


class Table:
    """What a player who watches every card knows, and the choices that follow from it."""

    def __init__(self, view: HeartsView) -> None:
        self.view = view
        self.hand = mask_of(view.hand)
        self.prize = JACK_OF_DIAMONDS.bit if view.rules.jack_of_diamonds else 0
        self.voids = [0, 0, 0, 0]
        self.won = [0, 0, 0, 0]
        played = 0
        for start in range(0, len(view.history), 4):
            trick = view.history[start : start + 4]
            led, cards = trick[0][1].suit, 0
            for seat, card in trick:
                cards |= card.bit
                if card.suit != led:
                    self.voids[seat] |= 1 << led
            played |= cards
            if len(trick) == 4 and cards & POINT_CARDS:
                self.won[trick_winner(trick)] |= cards & POINT_CARDS
        self.out = ALL_MASK & ~played & ~self.hand
        self.queen_out = bool(self.out & QUEEN_OF_SPADES.bit)
        self.still_to_play = [(view.to_act[0] + step) % 4 for step in range(1, 4 - len(view.trick))]
        self.shooter = self._shooter()

    def above(self, card: Card) -> int:
        """How many cards in other hands beat this one."""
        return ((self.out & SUIT_MASKS[card.suit]) >> card.number).bit_count()

    def below(self, card: Card) -> int:
        return (self.out & SUIT_MASKS[card.suit] & card.bit - 1).bit_count()

    def cost_of_leading(self, card: Card) -> float:
        above, below = self.above(card), self.below(card)
        if card == QUEEN_OF_SPADES:
            return -5 if above and not below else 30
        if card.bit & self.prize:
            return 12 if above else -10
        if self.shooter is not None and card.suit == HEARTS and not above:
            return -8
        followers = sum(not self.voids[seat] >> card.suit & 1 for seat in self.still_to_play)
        wins = 1.0 if not above else (below / (above + below)) ** followers * min(below / max(followers, 1), 1)
        cost = wins * (0.5 + self._points_to_fear(card))
        if card.suit == SPADES and self.hand & HIGH_SPADES and (self.out | self.hand) & QUEEN_OF_SPADES.bit:
            cost += 3  # The low spades guard the high ones.
        elif card.suit == SPADES and self.queen_out:
            cost -= 1  # Drive the queen out.
        if self.out & self.prize and card.suit == DIAMONDS and card.rank > JACK:
            cost += 1
        return cost + 0.2 * (self.hand & SUIT_MASKS[card.suit]).bit_count() - 0.02 * card.rank

    def follow(self) -> Card:
        view = self.view
        winner = trick_winner(view.trick)
        best = dict(view.trick)[winner]
        on_table = mask_of(card for _, card in view.trick)
        if QUEEN_OF_SPADES in view.legal and best.rank > QUEEN and winner != self.shooter:
            return QUEEN_OF_SPADES
        if JACK_OF_DIAMONDS.bit & self.prize & mask_of(view.legal) and self._jack_would_win(best, on_table):
            return JACK_OF_DIAMONDS
        cards = [card for card in view.legal if card != QUEEN_OF_SPADES and not card.bit & self.prize]
        cards = cards or list(view.legal)
        under = [card for card in cards if card.rank < best.rank]
        highest = cards[-1]
        if highest.rank > best.rank:
            points = card_points(on_table, view.rules)
            stops_moon = self.shooter in (winner, *self.still_to_play) and on_table & POINT_CARDS
            if points < 0 or (stops_moon and (points < 13 or len(view.hand) <= 4)):
                return highest
            if not points and self._points_to_fear(highest) < 1 and not self._catches_jack(highest):
                return highest
        if under:
            return under[-1]
        if not self.still_to_play:
            return highest
        if self.queen_out and best.suit == SPADES:
            return next((card for card in reversed(cards) if card.rank < QUEEN), highest)
        return cards[0] if self.above(cards[0]) > self.below(cards[0]) else highest

    def discard(self) -> Card:
        view = self.view
        cards = list(view.legal)
        if self.shooter is not None:
            hearts = [card for card in cards if card.suit == HEARTS]
            if self.shooter not in (trick_winner(view.trick), *self.still_to_play):
                if hearts and QUEEN_OF_SPADES not in cards:
                    return hearts[-1]
            else:
                # Keep what can still take a trick from the shooter.
                return min(cards, key=lambda card: (bool(card.bit & (POINT_CARDS | self.prize)), -self.above(card)))
        return max(cards, key=self._danger_of_keeping)

    def _danger_of_keeping(self, card: Card) -> float:
        if card == QUEEN_OF_SPADES:
            return 100
        if card.bit & self.prize:
            return -100
        if card.suit == SPADES and self.queen_out and card.rank > QUEEN:
            return 50 if (self.hand & LOW_SPADES).bit_count() < ENOUGH_GUARDS else 1
        if card.suit == SPADES and (self.out | self.hand) & QUEEN_OF_SPADES.bit:
            return -1
        above, below = self.above(card), self.below(card)
        if not above + below or self._catches_jack(card):
            return 0
        guards = (self.hand & SUIT_MASKS[card.suit] & card.bit - 1).bit_count()
        return 10 * below / (above + below) - 1.2 * guards + 2 * (card.suit == HEARTS)

    def _points_to_fear(self, card: Card) -> float:
        """Roughly what the players still to come would add to a trick that this card won."""
        if len(self.view.history) < 4 or not self.still_to_play:
            return 0
        if card.suit == SPADES and self.queen_out and card.rank > QUEEN:
            return 13
        left = (self.out & SUIT_MASKS[card.suit]).bit_count()
        discards = sum(1 if self.voids[seat] >> card.suit & 1 else 0.64**left for seat in self.still_to_play)
        queen = 5 * (self.queen_out and card.suit != SPADES)
        return discards * (bool(self.out & HEART_CARDS) + queen) + 3.5 * (card.suit == HEARTS)

    def _jack_would_win(self, best: Card, on_table: int) -> bool:
        unbeaten = best.rank < JACK and not (self.still_to_play and self.above(JACK_OF_DIAMONDS))
        return unbeaten and not on_table & QUEEN_OF_SPADES.bit

    def _catches_jack(self, card: Card) -> bool:
        return bool(self.out & self.prize) and card.suit == DIAMONDS and card.rank > JACK

    def _shooter(self) -> int | None:
        """The other seat that has taken every point so far, once that is enough to worry about."""
        takers = [seat for seat, cards in enumerate(self.won) if cards]
        if len(takers) != 1 or takers[0] == self.view.seat:
            return None
        cards = self.won[takers[0]]
        return takers[0] if cards.bit_count() >= 5 else None
