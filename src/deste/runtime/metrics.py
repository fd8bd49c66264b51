"""Prometheus metrics. None has a label that could carry a card, a name or a token."""

from prometheus_client import Counter, Gauge, Histogram

ENTRIES = Counter("deste_log_entries", "Entries committed to tables' logs: moves, joins and the rest")
LOST_RACES = Counter("deste_lost_races", "Appends that another server's entry beat")
COMMIT_SECONDS = Histogram(
    "deste_commit_seconds",
    "How long each commit of entries took",
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5),
)
REFUSALS = Counter("deste_refusals", "Requests and socket messages refused", ["code"])
TABLES = Gauge("deste_tables", "Tables in memory")
SOCKETS = Gauge("deste_sockets", "Open sockets")
DROPPED_READERS = Counter("deste_dropped_readers", "Sockets dropped because they stopped reading")
DATABASE_UP = Gauge("deste_database_up", "1 while the heartbeat commits")
BOT_FALLBACKS = Counter("deste_bot_fallbacks", "Expert moves that a cheaper level made, as the worker was late")


def count_commit(seconds: float, won: int, lost: int) -> None:
    COMMIT_SECONDS.observe(seconds)
    ENTRIES.inc(won)
    LOST_RACES.inc(lost)
