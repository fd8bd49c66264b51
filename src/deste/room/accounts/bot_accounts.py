"""Accounts that a person makes for their programs. One has a token and no password, and shares its owner's fate."""

from deste.errors import Refusal
from deste.games.base import Json
from deste.room.accounts import registration, standing
from deste.room.accounts.errors import no_such_player
from deste.room.accounts.registration import SignIn
from deste.room.context import Context
from deste.room.lobby.lobby import Lobby
from deste.runtime import limits
from deste.runtime.ids import new_id
from deste.store import players, sign_ins
from deste.store.database import Connection
from deste.store.players import Player

MOST_BOTS = 5


def _own_bot(conn: Connection, owner: Player, bot_id: str) -> Player:
    for bot in players.bots_of(conn, standing.locked(conn, owner.id).id):
        if bot.id == bot_id:
            return bot
    raise no_such_player()


class BotAccounts:
    def __init__(self, context: Context, lobby: Lobby) -> None:
        self._context = context
        self._database = context.database
        self._lobby = lobby

    async def of(self, owner: Player) -> list[Json]:
        bots = await self._database.read(players.bots_of, owner.id)
        return [{key: getattr(bot, key) for key in ("id", "name", "bot", "banned", "created_at")} for bot in bots]

    async def create(self, owner: Player, name: str) -> SignIn:
        if owner.guest or owner.bot:
            raise Refusal("account_required", "Bot accounts are made from a person's account.")
        chosen = registration.chosen_name(name, self._context.settings.current.room_name)
        self._context.limits.spend(limits.ACCOUNT_CHANGES, owner.id)

        def add(conn: Connection) -> SignIn:
            now = standing.locked(conn, owner.id)
            if len(players.bots_of(conn, owner.id)) >= MOST_BOTS:
                raise Refusal("too_many_bots", "You have {most} bot accounts. Delete one first.", most=MOST_BOTS)
            bot = Player(new_id(), chosen.name, False, False, now.muted, False, self._context.heartbeat.now())
            bot = bot._replace(owner_id=owner.id, muted_until=now.muted_until, mute_reason=now.mute_reason)
            registration.add_under_own_name(conn, bot, chosen, None)
            return registration.start_session(conn, bot, None)

        return await self._database.write(add)

    async def renew_token(self, owner: Player, bot_id: str) -> SignIn:
        """The old one stops working."""
        self._context.limits.spend(limits.ACCOUNT_CHANGES, owner.id)

        def renew(conn: Connection) -> SignIn:
            bot = _own_bot(conn, owner, bot_id)
            sign_ins.end_other_sessions(conn, bot.id)
            return registration.start_session(conn, bot, None)

        done = await self._database.write(renew)
        self._context.heartbeat.player_changed(bot_id)
        return done

    async def delete(self, owner: Player, bot_id: str) -> None:
        erased = await self._database.write(lambda conn: players.erase(conn, _own_bot(conn, owner, bot_id).id))
        await self._lobby.show_out(erased)
