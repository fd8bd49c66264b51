"""What moderators and administrators can both do. Each change is logged in the transaction that makes it."""

from math import inf
from typing import Literal, NamedTuple

from deste.errors import Refusal
from deste.games.base import Json
from deste.room.accounts import names
from deste.room.accounts.accounts import Accounts
from deste.room.accounts.errors import no_such_player
from deste.room.context import Context
from deste.room.lobby.lobby import Lobby
from deste.room.moderation.staff_log import with_people
from deste.room.text import checked_line, one_line
from deste.runtime.ids import is_id
from deste.store import moderation, players
from deste.store.database import Connection
from deste.store.players import Player
from deste.tables import commands

PAGE = 50
MAX_REASON = 200
_REPORTS = 200


class _Restriction(NamedTuple):
    until_column: str
    reason_column: str
    imposed: str
    lifted: str


_RESTRICTIONS = {
    "muted": _Restriction("muted_until", "mute_reason", "mute", "unmute"),
    "banned": _Restriction("banned_until", "ban_reason", "ban", "unban"),
}


def locked_player(conn: Connection, player_id: str) -> Player:
    """Whom the staff are about to change, as they are now."""
    player = players.lock(conn, player_id) if is_id(player_id) else None
    if player is None:
        raise no_such_player()
    return player


def _check_rank(conn: Connection, staff: Player, player_id: str) -> None:
    """A bot account has its owner's rank here, or a moderator could lift the ban on their own."""
    person = players.by_id(conn, players.owners(conn, [player_id])[player_id])
    if person and person.staff and not staff.admin:
        raise Refusal("forbidden", "Only an administrator can do that.")


def _bots_that_follow(conn: Connection, owner: Player, flag: str, values: Json) -> list[Player]:
    """Bot accounts share their owner's mute or ban, unless they have one of their own that lasts as long."""
    column = _RESTRICTIONS[flag].until_column

    def follows(bot: Player) -> bool:
        if not getattr(bot, flag) or all(getattr(bot, key) == getattr(owner, key) for key in values):
            return True
        return bool(values[flag] and (getattr(bot, column) or inf) < (values[column] or inf))

    return list(filter(follows, players.bots_of(conn, owner.id)))


class Moderation:
    def __init__(self, context: Context, accounts: Accounts, lobby: Lobby) -> None:
        self._context = context
        self._database = context.database
        self._accounts = accounts
        self._lobby = lobby

    async def tables(self, after: str | None) -> Json:
        """A page of the open tables, private ones too. One at which bots play alone says who opened it."""
        page = await self._lobby.tables(None, None, after, unlisted=True)
        hosts = await self._database.read(players.people, [table.get("host") for table in page["tables"]])
        for table in page["tables"]:
            table["opened_by"] = hosts[table["host"]].to_dict() if table.get("host") in hosts else None
        return page

    async def close_table(self, staff: Player, table_id: str) -> None:
        """A rated match that is closed is void: it has no result and moves no rating."""
        live = await self._context.registry.get(table_id)
        owners = await self._database.look_up(players.owners, live.table.players)
        if live.table.setup.rated and staff.id in owners.values() and not staff.admin:
            raise Refusal("forbidden", "A moderator cannot close their own rated match.")
        await self._context.commits.submit(
            live,
            commands.Close("admin"),
            also=lambda conn: moderation.audit(conn, staff.id, "close_table", None, {"table_id": table_id}),
        )

    async def find_players(self, text: str, only: Literal["staff", "restricted"] | None) -> list[Player]:
        text = one_line(text)
        return await self._database.read(players.search, names.name_key(text), text, only, PAGE)

    async def restrict(
        self, staff: Player, player_id: str, flags: dict[str, bool], minutes: int | None = None, reason: str = ""
    ) -> Player:
        """Set `muted` or `banned`, for so many minutes or until it is lifted. A ban also gives up their seats."""
        why = checked_line("reason", reason, MAX_REASON) if reason.strip() else None
        until = minutes and self._context.heartbeat.now() + minutes * 60_000

        def change(conn: Connection) -> list[str]:
            player, changed = locked_player(conn, player_id), [player_id]
            _check_rank(conn, staff, player_id)
            if player.admin and flags.get("banned"):
                raise Refusal("is_admin", "An administrator cannot be banned.")
            for flag, imposed in flags.items():
                kind, terms = _RESTRICTIONS[flag], {"until": until, "reason": why} if imposed else {}
                values = {flag: imposed, kind.until_column: terms.get("until"), kind.reason_column: terms.get("reason")}
                if any(getattr(player, column) != value for column, value in values.items()):
                    for each in (player, *_bots_that_follow(conn, player, flag, values)):
                        players.change(conn, each.id, **values)
                        changed.append(each.id)
                    moderation.audit(conn, staff.id, kind.imposed if imposed else kind.lifted, player_id, terms)
            return list(dict.fromkeys(changed))

        changed = await self._database.write(change)
        if flags.get("banned"):
            await self._lobby.show_out(changed)
        else:
            for each in changed:
                self._context.heartbeat.player_changed(each)
        return await self._accounts.find(player_id)

    async def lift_ended(self) -> None:
        """Mutes and bans whose time is up. Every server hears of it as it does of any change to a player."""
        now = self._context.heartbeat.now()
        for flag, kind in _RESTRICTIONS.items():
            if await self._database.look_up(players.any_ended, kind.until_column, now):
                lifted = {flag: False, kind.until_column: None, kind.reason_column: None}
                await self._database.write(players.change_ended, kind.until_column, now, lifted)

    async def reports(self, staff: Player) -> list[Json]:
        """Those about the staff and their bots are for administrators."""
        return await self._database.read(
            lambda conn: with_people(conn, moderation.latest_reports(conn, _REPORTS, about_staff=staff.admin))
        )

    async def resolve_report(self, staff: Player, report_id: int, resolved: bool) -> None:
        def resolve(conn: Connection) -> None:
            reported = moderation.resolve_report(conn, report_id, resolved)
            if reported is None:
                raise Refusal("report_not_found", "There is no such report.")
            _check_rank(conn, staff, reported)
            action = "resolve_report" if resolved else "reopen_report"
            moderation.audit(conn, staff.id, action, reported, {"report_id": report_id})

        await self._database.write(resolve)
