"""Dealing unseen cards at random when some seats cannot hold some of them."""

from collections.abc import Callable
from functools import cache
from math import factorial, prod
from random import Random

from deste.cards import cards_of
from deste.games.base import replaced


def dealer(unseen: int, may_hold: tuple[int, ...], sizes: tuple[int, ...]) -> Callable[[Random], list[int]]:
    """A function that gives a mask of cards for each hand. Every deal that fits is as likely as any other."""
    hands = [hand for hand, size in enumerate(sizes) if size]
    holders = {card.bit: [hand for hand in hands if may_hold[hand] & card.bit] for card in cards_of(unseen)}
    limited = [(bit, able) for bit, able in holders.items() if able != hands]
    free = [bit for bit, able in holders.items() if able == hands]

    @cache
    def ways(done: int, room: tuple[int, ...]) -> int:
        if done == len(limited):
            return factorial(sum(room)) // prod(map(factorial, room))
        return sum(ways(done + 1, after) for _, after in choices(done, room))

    @cache
    def choices(done: int, room: tuple[int, ...]) -> list[tuple[int, tuple[int, ...]]]:
        return [(hand, replaced(room, hand, room[hand] - 1)) for hand in limited[done][1] if room[hand]]

    def deal(chance: Random) -> list[int]:
        dealt, room = [0] * len(sizes), sizes
        for done, (bit, _) in enumerate(limited):
            # Each hand gets the card as often as there are deals in which it holds it.
            ticket = chance.randrange(ways(done, room))
            for hand, room in choices(done, room):  # noqa: B020 (the choice made is the room from here on)
                if (ticket := ticket - ways(done + 1, room)) < 0:
                    dealt[hand] |= bit
                    break
        rest = chance.sample(free, len(free))
        for hand in hands:
            dealt[hand] |= sum(rest[: room[hand]])
            del rest[: room[hand]]
        return dealt

    return deal
