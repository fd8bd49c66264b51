"""The messages that a client may send: a table's commands, chat and pings."""

from dataclasses import dataclass, fields
from typing import Annotated, Literal, get_args

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError

from deste.errors import InvalidInput
from deste.tables.commands import PlayerCommand
from deste.web.errors import invalid_field, invalid_json


@dataclass(frozen=True, slots=True)
class Say:
    text: str | None = None
    phrase: str | None = None
    type: Literal["chat"] = "chat"


@dataclass(frozen=True, slots=True)
class Ping:
    type: Literal["ping"] = "ping"


ClientMessage = PlayerCommand | Say | Ping

_MESSAGES = TypeAdapter[ClientMessage](
    Annotated[ClientMessage, Field(discriminator="type")], config=ConfigDict(strict=True)
)
_TYPES = ", ".join(str(fields(kind)[-1].default) for kind in get_args(ClientMessage))


def parse(data: bytes | None) -> ClientMessage:
    """`None` stands for a binary message."""
    if data is None:
        raise invalid_json()
    try:
        message: ClientMessage = _MESSAGES.validator.validate_json(data)
    except ValidationError as error:
        problem = error.errors(include_url=False, include_input=False)[0]
        if problem["type"].startswith("union_tag"):
            raise InvalidInput("unknown_type", "The field type must be one of: {choices}.", choices=_TYPES) from error
        raise invalid_field(problem, problem["loc"][1:]) from error
    return message
