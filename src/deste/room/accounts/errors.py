"""The refusals that have to do with who someone is."""

from deste.errors import Refusal
from deste.store.players import Player


def no_such_player() -> Refusal:
    return Refusal("player_not_found", "There is no such player.")


def signed_out() -> Refusal:
    return Refusal("unauthorized", "Sign in or join as a guest first.")


def guests_not_allowed() -> Refusal:
    return Refusal("guests_not_allowed", "This room is for accounts only. Sign in to play.")


def members_only() -> Refusal:
    return Refusal("members_only", "This room is for its members. Sign in first.")


def guests_only() -> Refusal:
    return Refusal("guests_only", "Only a guest can do that.")


def no_password() -> Refusal:
    return Refusal("no_password", "A guest or a bot account has no password.")


def cannot_be_staff() -> Refusal:
    return Refusal("cannot_be_staff", "Only a person's account that is not banned can join the staff.")


def not_yourself() -> Refusal:
    return Refusal("not_yourself", "You cannot do that to yourself.")


def name_taken() -> Refusal:
    return Refusal("name_taken", "That name is taken, or reads like one that is.")


# Whoever shows one of these two adds its end and its reason, in the reader's language.
def banned(player: Player) -> Refusal:
    return Refusal(
        "banned", "You have been banned from this room.", until=player.banned_until, reason=player.ban_reason
    )


def muted(player: Player) -> Refusal:
    return Refusal(
        "muted", "You have been muted: you can play, but not chat.", until=player.muted_until, reason=player.mute_reason
    )
