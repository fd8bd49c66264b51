"""A finished match as frames to step through: its outline, one hand, or all of it."""

from collections.abc import AsyncIterator, Iterator

from deste.encoding import encode
from deste.errors import InvalidInput
from deste.games.base import Json, check_seat
from deste.live.loading import read_log
from deste.live.table import LiveTable
from deste.room.analysis.records import finished_table
from deste.room.context import Context
from deste.room.lobby.listing import listing, row_of
from deste.store.players import Player
from deste.tables.replay import Position, positions, positions_by_hand


async def outline(context: Context, viewer: Player | None, table_id: str) -> Json:
    """Where each hand lies among the moves, the scores after it, and the cards of every deal for the deal check."""
    live, lines = await _open(context, viewer, table_id, None)
    hands: dict[int, Json] = {}
    deals = []
    async for hand, move, position in context.slices.each(positions_by_hand(table_id, lines)):
        hands.setdefault(hand, {"first": move}).update(last=move, scores=position.match.scores)
        if any(event["type"] in ("deal", "refill") for event in position.events):
            frame = _frame(position, None)
            deals.append(frame | {"view": frame["view"] | {"sheet": [], "last_hand": None}})
    return _about(live) | {"hands": list(hands.values()), "deals": deals}


async def one_hand(context: Context, viewer: Player | None, table_id: str, number: int, seat: int | None) -> Json:
    """The frames from the hand's deal to its last move, and the rules at that deal."""
    _, lines = await _open(context, viewer, table_id, seat)
    found = []
    async for hand, _move, position in context.slices.each(positions_by_hand(table_id, lines)):
        if hand > number:
            break
        if hand == number:
            found.append(position)
    if not found:
        raise InvalidInput("unknown_hand", "This match has no hand {number}.", number=number)
    frames = [frame async for frame in context.slices.each(_with_choices(iter(found), seat))]
    return {"rules": found[0].match.rules.to_dict(), "frames": frames}


async def whole(context: Context, viewer: Player | None, table_id: str, seat: int | None) -> AsyncIterator[bytes]:
    """JSON in pieces, since a long match has megabytes of it. Frame `n` is the match after `n` moves."""
    live, lines = await _open(context, viewer, table_id, seat)
    frames = map(encode, _with_choices(positions(table_id, lines), seat))

    async def pieces() -> AsyncIterator[bytes]:
        before = encode(_about(live))[:-1] + b',"frames":['
        async for batch in context.slices.of(frames):
            yield before + b",".join(batch)
            before = b","
        yield b"]}"

    return pieces()


async def _open(
    context: Context, viewer: Player | None, table_id: str, seat: int | None
) -> tuple[LiveTable, list[str]]:
    live = await finished_table(context, viewer, table_id, "watch")
    if seat is not None:
        check_seat(seat, len(live.table.seats))
    return live, await read_log(context.database, table_id)


def _about(live: LiveTable) -> Json:
    return listing(row_of(live.table), live.people) | {"result": live.outcome}


def _with_choices(found: Iterator[Position], seat: int | None) -> Iterator[Json]:
    """Each position's frame, with the choice that was made from it."""
    position = next(found)
    for following in found:
        step = following.step
        choice = {"seat": step[0], "cards": str(step[1]).split()} if isinstance(step, tuple) else None
        yield _frame(position, seat) | {"choice": choice}
        position = following
    yield _frame(position, seat) | {"choice": None}


def _frame(position: Position, seat: int | None) -> Json:
    match = position.match
    views = match.views(range(match.rules.players))
    view = match.view(seat).to_dict()
    last = view.get("last")
    if last and last["card"] is None:
        # It was laid face down, and its own player saw it.
        last = views[last["seat"]].to_dict()["last"]
    taken_over = [number for number, sitter in enumerate(position.table.seats) if sitter.left and sitter.level]
    hands = [each.hand for each in views]
    return {"view": view, "hands": hands, "events": position.events, "last": last, "taken_over": taken_over}
