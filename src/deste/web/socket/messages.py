"""The messages that a client may send."""

from functools import lru_cache
from typing import Annotated, Literal, get_args

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from deste.errors import InvalidInput
from deste.record import MAX_ENTROPY_LENGTH
from deste.tables import commands
from deste.tables.commands import Decision
from deste.tables.state import Table
from deste.web.errors import invalid_field


class Message(BaseModel):
    model_config = ConfigDict(strict=True, frozen=True)


class Act(Message):
    type: Literal["act"]
    turn: int
    action: str

    def decide(self, player: str | None, table: Table) -> Decision:
        return commands.act(table, player, self.turn, self.action)


class Ready(Message):
    type: Literal["ready"]
    entropy: Annotated[str | None, Field(max_length=MAX_ENTROPY_LENGTH)] = None

    def decide(self, player: str | None, table: Table) -> Decision:
        return commands.ready(table, player, self.entropy)


class AboutMe(Message):
    type: Literal["back", "leave"]

    def decide(self, player: str | None, table: Table) -> Decision:
        return {"back": commands.back, "leave": commands.leave}[self.type](table, player)


class AboutSeat(Message):
    type: Literal["sit", "remove"]
    seat: int

    def decide(self, player: str | None, table: Table) -> Decision:
        return {"sit": commands.sit, "remove": commands.remove}[self.type](table, player, self.seat)


class Fill(Message):
    type: Literal["fill"]
    seat: int
    level: str

    def decide(self, player: str | None, table: Table) -> Decision:
        return commands.fill(table, player, self.seat, self.level)


class Swap(Message):
    type: Literal["swap"]
    seat: int
    other: int

    def decide(self, player: str | None, table: Table) -> Decision:
        return commands.swap(table, player, self.seat, self.other)


class Say(Message):
    type: Literal["chat"]
    text: str | None = None
    phrase: str | None = None


class Ping(Message):
    type: Literal["ping"]


ClientMessage = Act | Ready | AboutMe | AboutSeat | Fill | Swap | Say | Ping

_validate = TypeAdapter[ClientMessage](Annotated[ClientMessage, Field(discriminator="type")]).validator.validate_json
_USUAL_MOVE_BYTES = 64
_TYPES = [name for kind in get_args(ClientMessage) for name in get_args(kind.model_fields["type"].annotation)]


def as_move(data: bytes) -> Act | None:
    """`None` for anything but a well-formed move of the usual length."""
    return _as_move(data) if len(data) <= _USUAL_MOVE_BYTES else None


@lru_cache(4096)
def _as_move(data: bytes) -> Act | None:
    """Every table sends the same few: a small number and a card."""
    try:
        return Act.model_validate_json(data)
    except ValidationError:
        return None


def parse(data: bytes) -> ClientMessage:
    try:
        message: ClientMessage = _validate(data)
    except ValidationError as error:
        problem = error.errors(include_url=False, include_input=False)[0]
        if problem["type"].startswith("union_tag"):
            raise InvalidInput(
                "unknown_type", "The field type must be one of: {choices}.", choices=", ".join(_TYPES)
            ) from error
        raise invalid_field(problem, problem["loc"][1:]) from error
    return message
