"""Computer players: a view goes in and an action comes out."""

from deste.bots.levels import LEVELS, Bot, bot, warm_up

__all__ = ["LEVELS", "Bot", "bot", "warm_up"]
