"""Challenges. The table is made, with both players seated, in the transaction that accepts one."""

import secrets
from collections.abc import Sequence
from typing import Literal, NamedTuple

from deste.errors import InvalidInput, Refusal
from deste.games import game_named
from deste.games.base import Json
from deste.room.accounts.errors import guests_not_allowed, not_yourself
from deste.room.context import Context
from deste.room.lobby import seating
from deste.runtime import limits
from deste.runtime.ids import is_id, new_id
from deste.store import challenges, players
from deste.store.challenges import Challenge
from deste.store.database import Connection
from deste.store.players import Player
from deste.tables.entries import Occupant, Opened
from deste.tables.opening import TableRequest, opening

#: How long a challenge waits for its answer. Its outcome is then shown for as long again.
LASTS_MS = 5 * 60_000


class Terms(NamedTuple):
    game: str
    rules: Json
    turn_seconds: int
    pace: str
    rated: bool
    #: Who takes any further seats: a bot's level, or `open`.
    others: str


async def send(context: Context, player: Player, opponent: Player, terms: Terms) -> Json:
    """It replaces the player's open challenge to this opponent, unless that has the same terms."""
    if opponent.id == player.id:
        raise not_yourself()
    takes_guests = (await context.settings.fresh()).takes_guests
    if player.guest and not takes_guests:
        raise guests_not_allowed()
    now = context.heartbeat.now()
    rules = _opening(context, terms, player.id, opponent.id, guest=player.guest).rules
    terms = terms._replace(rules={key: rules[key] for key in rules if key not in game_named(terms.game).points})
    if terms.rated and opponent.guest:
        raise InvalidInput("cannot_be_rated", "A guest cannot play a rated match.")
    context.limits.spend(limits.CHALLENGES, player.id)
    if player.guest:
        context.limits.spend(limits.CHALLENGES_FROM_GUESTS, opponent.id)

    def add(conn: Connection) -> Json:
        challenges.take_turn(conn)
        if opponent.id not in seating.seatable(conn, player.id, [opponent.id], guests=takes_guests):
            raise Refusal("cannot_challenge", "You cannot challenge this player.")
        for earlier in challenges.of_player(conn, player.id, now):
            if earlier.opponent_id == opponent.id:
                if earlier.status == "declined":
                    raise Refusal("challenge_declined", "This player has just said no. Try again in a few minutes.")
                if earlier.status == "open" and earlier.terms == terms._asdict():
                    return _describe(conn, [earlier], now)[0]
                challenges.withdraw(conn, earlier.id)
        challenge = Challenge(new_id(), player.id, opponent.id, terms._asdict(), "open", now + LASTS_MS)
        challenges.add(conn, challenge)
        return _describe(conn, [challenge], now)[0]

    return await context.database.write(add)


async def of_player(context: Context, player: Player) -> Json:
    """The open challenges to them, and their own with what became of each."""
    now = context.heartbeat.now()

    def find(conn: Connection) -> Json:
        found = challenges.of_player(conn, player.id, now - LASTS_MS)
        sent = [
            each for each in found if each.player_id == player.id and (each.status == "open" or each.expires_at > now)
        ]
        received = [each for each in found if each.opponent_id == player.id and _status(each, now) == "open"]
        if received:
            senders = players.hold(conn, [each.player_id for each in received])
            apart = players.kept_apart_from(conn, player.id)
            allowed = {each.id for each in senders.values() if not each.banned} - apart
            received = [each for each in received if each.player_id in allowed]
        return {"received": _describe(conn, received, now), "sent": _describe(conn, sent, now)}

    return await context.database.read(find)


async def accept(context: Context, player: Player, challenge_id: str) -> str:
    """The table's id, also when it is accepted a second time."""
    takes_guests, now = (await context.settings.fresh()).takes_guests, context.heartbeat.now()
    if player.guest and not takes_guests:
        raise guests_not_allowed()

    def seat_both(conn: Connection) -> None:
        challenge = _locked(conn, challenge_id, player, "opponent_id")
        if challenge.status != "accepted":
            seated = seating.seatable(conn, player.id, [challenge.player_id], guests=takes_guests)
            if _status(challenge, now) != "open" or challenge.player_id not in seated:
                raise _closed()
            entry = _opening(context, Terms(**challenge.terms), challenge.player_id, player.id)
            context.registry.open_within(conn, challenge.id, entry)
            challenges.answer(conn, challenge.id, "accepted", now + LASTS_MS)

    await context.database.write(seat_both)
    return challenge_id


async def decline(context: Context, player: Player, challenge_id: str) -> None:
    now = context.heartbeat.now()

    def say_no(conn: Connection) -> None:
        status = _status(_locked(conn, challenge_id, player, "opponent_id"), now)
        if status == "accepted":
            raise _closed()
        if status == "open":
            challenges.answer(conn, challenge_id, "declined", now + LASTS_MS)

    await context.database.write(say_no)


async def withdraw(context: Context, player: Player, challenge_id: str) -> None:
    def take_back(conn: Connection) -> None:
        if _locked(conn, challenge_id, player, "player_id").status == "accepted":
            raise _closed()
        challenges.withdraw(conn, challenge_id)

    await context.database.write(take_back)


async def forget_old(context: Context) -> None:
    await context.database.write(challenges.forget, context.heartbeat.now() - LASTS_MS)


def _opening(context: Context, terms: Terms, challenger: str, opponent: str, *, guest: bool = False) -> Opened:
    """The two sit next to each other, and so on different sides. Chance decides who has the first seat."""
    request = TableRequest(terms.game, terms.rules, None, terms.turn_seconds, terms.pace, terms.rated, listed=False)
    points, now = context.commits.points, context.heartbeat.now()
    further = len(opening(request, challenger, guest, points, now).seats) - 2
    entry = opening(request._replace(seats=["me", "open", *[terms.others] * further]), challenger, guest, points, now)
    entry.seats[:2] = map(Occupant, secrets.SystemRandom().sample([challenger, opponent], 2))
    return entry


def _locked(
    conn: Connection, challenge_id: str, player: Player, role: Literal["player_id", "opponent_id"]
) -> Challenge:
    challenge = challenges.lock(conn, challenge_id) if is_id(challenge_id) else None
    if challenge is None or getattr(challenge, role) != player.id:
        raise Refusal("challenge_not_found", "That challenge is no longer open.")
    return challenge


def _closed() -> Refusal:
    return Refusal("challenge_closed", "That challenge is no longer open.")


def _status(challenge: Challenge, now: int) -> str:
    return "expired" if challenge.status == "open" and challenge.expires_at <= now else challenge.status


def _describe(conn: Connection, found: Sequence[Challenge], now: int) -> list[Json]:
    people = players.people(conn, [player_id for each in found for player_id in (each.player_id, each.opponent_id)])
    return [
        {
            "id": each.id,
            "status": _status(each, now),
            "from": people[each.player_id].to_dict(),
            "to": people[each.opponent_id].to_dict(),
            **each.terms,
            "ms_left": each.expires_at - now if _status(each, now) == "open" else 0,
            "table_id": each.id if each.status == "accepted" else None,
        }
        for each in found
    ]
