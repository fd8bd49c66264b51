"""Duplicate matches between two bots: every deck is played twice, with the sides swapped."""

import math
import multiprocessing
import os
import random
import signal
import sys
import time
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager, redirect_stdout
from dataclasses import asdict, dataclass
from functools import cache, partial
from statistics import fmean, stdev
from typing import Any, NamedTuple

from deste.bots.levels import warm_up
from deste.bots.loading import BotFailed, BotMaker, describe, load_bot
from deste.bots.single_hands import rules_of_deal, single_hand_by_default
from deste.errors import DesteError, InvalidInput, quote
from deste.games import game_named
from deste.games.base import Json, has_choice
from deste.match import Match

MOST_DEALS_A_TASK = 25


@dataclass
class Thinking:
    """The CPU time of the choices that were not forced."""

    choices: int = 0
    seconds: float = 0.0
    longest: float = 0.0

    def add(self, choices: int, seconds: float, longest: float) -> None:
        self.choices += choices
        self.seconds += seconds
        self.longest = max(self.longest, longest)


@dataclass(frozen=True)
class Report:
    """Every figure is the first bot's, and a pair is the first bot's and then the second's."""

    game: str
    rules: Json
    bots: tuple[str, str]
    seed: int
    deals: int
    hands: int
    #: The difference of the two sides' mean points, a hand. Positive is better, in every game.
    margin: float
    #: The margin's 95% interval, which one deal cannot give.
    interval: tuple[float, float] | None
    #: The share of matches in which the side did better. A draw counts as half.
    win_rate: float
    cpu_ms_mean: tuple[float, float]
    cpu_ms_max: tuple[float, float]

    def to_dict(self) -> Json:
        return asdict(self)


class _Fixture(NamedTuple):
    game: str
    rules: Json
    bots: tuple[str, str]
    seed: int
    keeps_records: bool


class _Deal(NamedTuple):
    """Sums over the two matches of a deal."""

    margin: float
    hands: int
    wins: float
    records: list[Json]


_Batch = tuple[list[_Deal], tuple[Thinking, Thinking]]


def run(
    game: str,
    first: str,
    second: str,
    deals: int = 1000,
    seed: int = 0,
    rules: Mapping[str, Any] | None = None,
    workers: int | None = None,
    progress: Callable[[int], None] = lambda _: None,
    save: Callable[[Json], object] | None = None,
) -> Report:
    """A match is one hand unless `rules` has a `target` or `hands`.

    `progress` is told how many deals are done, and `save` is given the record of each match.
    """
    workers = _cores() if workers is None else workers
    for key, value in (("deals", deals), ("workers", workers)):
        if type(value) is not int or value < 1:
            raise InvalidInput("invalid_arena", "{key} must be 1 or more, not {value}.", key=key, value=quote(value))
    fixture = _Fixture(game, single_hand_by_default(game, rules), (first, second), seed, save is not None)
    results: list[_Deal] = []
    thinking = (Thinking(), Thinking())
    for batch, spent in _batches(fixture, deals, workers):
        results += batch
        for deal in batch:
            while save and deal.records:
                save(deal.records.pop(0))
        for total, part in zip(thinking, spent, strict=True):
            total.add(part.choices, part.seconds, part.longest)
        progress(len(results))

    hands = sum(deal.hands for deal in results)
    margin = sum(deal.margin for deal in results) / hands
    interval = None
    if deals > 1:
        spread = stdev(deal.margin - margin * deal.hands for deal in results) * deals / hands
        # Student's t, as a series in its degrees of freedom.
        reach = (1.96 + 2.37 / (deals - 1) + 2.82 / (deals - 1) ** 2 + 5.56 / (deals - 1) ** 3.5) * spread
        interval = (margin - reach / math.sqrt(deals), margin + reach / math.sqrt(deals))
    ours, theirs = (1000 * spent.seconds / max(spent.choices, 1) for spent in thinking)
    longest = (1000 * thinking[0].longest, 1000 * thinking[1].longest)
    win_rate = sum(deal.wins for deal in results) / (2 * deals)
    return Report(*fixture[:4], deals, hands, margin, interval, win_rate, (ours, theirs), longest)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _batches(fixture: _Fixture, deals: int, workers: int) -> Iterator[_Batch]:
    size = max(1, min(MOST_DEALS_A_TASK, deals // (8 * workers)))
    tasks = [range(start, min(start + size, deals)) for start in range(0, deals, size)]
    play = partial(_play_deals, fixture)
    if workers == 1 or len(tasks) == 1:
        yield from map(play, tasks)
        return
    play(range(0))  # Find the bots and compile the expert once, before the workers all try to.
    pool = ProcessPoolExecutor(
        min(workers, len(tasks)), multiprocessing.get_context("spawn"), signal.signal, (signal.SIGINT, signal.SIG_IGN)
    )
    try:
        yield from pool.map(play, tasks)
    except BrokenProcessPool as error:
        raise BotFailed("bot_failed", "A worker process died. Run with one worker to see why.") from error
    finally:
        pool.shutdown(cancel_futures=True)


_warm_up_once = cache(warm_up)


@contextmanager
def _contained() -> Iterator[None]:
    """Keep what bots print out of the report, and the caller's random numbers as they were."""
    state = random.getstate()
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        random.setstate(state)


def _play_deals(fixture: _Fixture, numbers: range) -> _Batch:
    thinking = (Thinking(), Thinking())
    deals = []
    with _contained():
        makers = [load_bot(name) for name in fixture.bots]
        if "expert" in fixture.bots:
            _warm_up_once(fixture.game)
        for number in numbers:
            margins, matches = zip(*(_play(fixture, makers, number, swap, thinking) for swap in (0, 1)), strict=True)
            hands = sum(match.view(None).hand_number for match in matches)
            wins = sum((margin > 0) + (margin == 0) / 2 for margin in margins)
            records = [_record(fixture, *swapped) for swapped in enumerate(matches)] if fixture.keeps_records else []
            deals.append(_Deal(sum(margins), hands, wins, records))
    return deals, thinking


def _record(fixture: _Fixture, swap: int, match: Match) -> Json:
    seats = [{"kind": "bot", "level": fixture.bots[(seat + swap) % 2]} for seat in range(len(match.scores))]
    return match.record() | {"seats": seats}


def _play(
    fixture: _Fixture, makers: list[BotMaker], number: int, swap: int, thinking: tuple[Thinking, Thinking]
) -> tuple[float, Match]:
    """One match, with the first bot in the even seats unless swapped. Returns its margin, and the match."""
    match = Match(
        fixture.game, rules_of_deal(fixture.game, fixture.rules, number), seed=f"arena {fixture.seed} {number}"
    )
    # Seeded so that a bot which uses the `random` module repeats too, on any number of workers.
    random.seed(f"bots {fixture.seed} {number}")
    seeds = [random.getrandbits(32) for _ in match.scores]
    players = {}

    def failure(seat: int, what: str) -> BotFailed:
        name = fixture.bots[(seat + swap) % 2]
        return BotFailed("bot_failed", "In deal {number}, {name} {what}", number=number + 1, name=name, what=what)

    while not match.over:
        seat = match.to_act[0]
        view, side = match.view(seat), (seat + swap) % 2
        try:
            if seat not in players:
                players[seat] = makers[side](seeds[seat])
            started = time.process_time()
            action = players[seat](view)
            spent = time.process_time() - started
        except (Exception, SystemExit) as error:
            raise failure(seat, f"raised {describe(error)}") from error
        if has_choice(view):
            thinking[side].add(1, spent, spent)
        try:
            match.act(seat, action)
        except DesteError as error:
            offered = " ".join((*view.legal, *map(quote, view.calls)))
            raise failure(seat, f"chose {quote(action)} from {offered}: {error}") from error
    lead = fmean(match.scores[swap::2]) - fmean(match.scores[1 - swap :: 2])
    return -lead if game_named(fixture.game).lowest_wins else lead, match
