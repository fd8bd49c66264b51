"""The expert's estimate of one choice, for reviews."""

from typing import NamedTuple

from deste.cards import Cards


class Option(NamedTuple):
    cards: Cards
    #: The expected margin of this hand for the seat's side. Higher is better in every game.
    points: float
    #: The standard error of the difference between this option and the best one.
    error: float
