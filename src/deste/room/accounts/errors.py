"""The refusals that have to do with who someone is."""

from deste.errors import Refusal


def no_such_player() -> Refusal:
    return Refusal("player_not_found", "There is no such player.")


def signed_out() -> Refusal:
    return Refusal("unauthorized", "Sign in or join as a guest first.")


def guests_not_allowed() -> Refusal:
    return Refusal("guests_not_allowed", "This room is for accounts only. Sign in to play.")


def banned() -> Refusal:
    return Refusal("banned", "You have been banned from this room.")
