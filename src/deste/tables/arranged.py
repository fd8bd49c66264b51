"""A table whose seats and decks are given by some other feature of the room, of which it knows nothing more."""

import hashlib

from msgspec import Struct

from deste.errors import Refusal


class Arranged(Struct, frozen=True):
    """Its seats and point values are fixed, it has no hints or rematch, and the clock plays on for whoever leaves."""

    #: The feature's own word for what the table belongs to.
    owner: str
    #: Other tables have the same secret, so players add no entropy and the bots' seeds derive from it.
    shared_decks: bool
    #: When play begins even if someone is not ready.
    starts_by: int | None
    #: Whether it waits while its people are gone, as an unrated table does. Otherwise it runs to its end.
    pauses: bool
    #: Strangers can find it through its owner, though it is not in the lobby.
    public: bool = False
    #: Whether a seat may be marked as a program's.
    allow_programs: bool = True


def no_programs() -> Refusal:
    return Refusal("people_only", "This event is for people, not programs.")


def bot_seed(secret: bytes) -> str:
    return hashlib.sha256(b"deste-bots" + secret).hexdigest()
