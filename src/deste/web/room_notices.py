"""What the room has to tell a visitor wherever they are: on every page, and through a table's socket."""

from deste.room.accounts.errors import banned, muted
from deste.room.accounts.standing import refusal_to_enter
from deste.room.settings import Settings
from deste.store.players import Player
from deste.web.errors import message_of
from deste.web.i18n import translate


def notices_for(player: Player | None, settings: Settings, language: str) -> list[dict[str, str]]:
    texts = {}
    if player and player.banned:
        texts["banned"] = message_of(banned(player), language)
    elif player and player.muted:
        texts["muted"] = message_of(muted(player), language)
    if player and player.former_name and not player.banned:
        template = (
            translate(language, "The name {old} is no longer free, so you are now {new}. You can choose another.")
            if player.guest
            else translate(
                language, "An administrator has changed your name from {old} to {new}. Sign in with the new one."
            )
        )
        texts["renamed"] = template.format(old=player.former_name, new=player.name)
    if settings.announcement and not refusal_to_enter(settings, player):
        texts["announcement"] = settings.announcement
    return [{"kind": kind, "text": text} for kind, text in texts.items()]
