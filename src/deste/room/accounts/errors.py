from deste.errors import DesteError


class Refusal(DesteError):
    """The room will not do this now. docs/errors.md lists the codes."""


def database_unavailable() -> Refusal:
    return Refusal(
        "database_unavailable", "The room cannot save anything just now. Clocks are stopped; try again soon."
    )


def no_such_table() -> Refusal:
    return Refusal("table_not_found", "There is no such table.")


def no_such_player() -> Refusal:
    return Refusal("player_not_found", "There is no such player.")


def signed_out() -> Refusal:
    return Refusal("unauthorized", "Sign in or join as a guest first.")


def too_fast() -> Refusal:
    return Refusal("rate_limited", "That was too many too quickly. Wait a little and try again.")


def guests_not_allowed() -> Refusal:
    return Refusal("guests_not_allowed", "This room is for accounts only. Sign in to play.")


def banned() -> Refusal:
    return Refusal("banned", "You have been banned from this room.")
