"""What the coach asks of the expert's workers. Choices travel pickled, so that the event loop never unpacks them."""

import pickle
import time
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any, TypeVar

from deste.bots import puzzles, review
from deste.games.base import Json, has_choice
from deste.tables.entries import Acted
from deste.tables.fold import history
from deste.tables.replay import record_of

T = TypeVar("T")


def list_choices(table_id: str, lines: Sequence[str], seat: int) -> list[bytes]:
    return [pickle.dumps(choice) for choice in review.choices(record_of(table_id, lines), seat)]


def list_own_choices(table_id: str, lines: Sequence[str], seat: int) -> list[bytes]:
    """Those of the hands in which neither the clock nor a bot chose for the seat's person."""
    helped = set()
    for (_, before, _), (entry, _, _) in pairwise(history(table_id, lines)):
        if isinstance(entry, Acted) and entry.seat == seat and entry.by in ("bot", "clock") and before.match:
            view = before.match.view(seat)
            if has_choice(view):
                helped.add(view.hand_number)
    choices = review.choices(record_of(table_id, lines), seat)
    return [pickle.dumps(choice) for choice in choices if choice.view.hand_number not in helped]


def judge(choice: bytes) -> Json:
    return review.judge(pickle.loads(choice))


def make_puzzle(choice: bytes) -> Json | None:
    _, view, played = pickle.loads(choice)
    return puzzles.from_mistake(view, played)


def timed(job: Callable[..., T], *args: Any) -> tuple[T, float]:
    """The job's answer, and its seconds of CPU."""
    started = time.process_time()
    return job(*args), time.process_time() - started
