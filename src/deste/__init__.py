"""Pişti and Hearts: exact rules, per-seat views, replayable records and bots."""

from deste.bots import bot
from deste.bots.opinion import evaluate
from deste.bots.review import review
from deste.errors import IllegalAction, InvalidInput
from deste.match import Match, sample

__all__ = ["IllegalAction", "InvalidInput", "Match", "bot", "evaluate", "review", "sample"]
