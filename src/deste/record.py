"""The match record: its JSON form, and the checks that need no replay. docs/records.md specifies it."""

import re
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

from deste.cards import Cards, parse_cards, parse_deck
from deste.errors import InvalidInput, quote
from deste.games import game_named
from deste.games.actions import Action
from deste.games.base import Json, Result
from deste.games.descriptor import Game
from deste.games.seat_draw import SeatDraw
from deste.shuffle import SECRET_BYTES, Shuffle

FORMAT = "deste-record"
#: The newest. A record has the lowest version that can hold its rules.
VERSION = 2
MAX_SEATS = 4
MAX_ACTION_LENGTH = 20
MAX_ENTROPY_LENGTH = 256

T = TypeVar("T")
#: A seat's action, or new point values.
Step = tuple[int, Action] | dict[str, int]

_SECRET = re.compile(f"[0-9a-f]{{{2 * SECRET_BYTES}}}")
_KINDS = {str: "text", int: "a whole number", list: "a list", dict: "an object", bool: "true or false"}


class Record(NamedTuple):
    game: str
    #: As they were when the match began.
    rules: Json
    shuffle: Shuffle
    #: How many of the first decks the caller supplied instead of the shuffle.
    given_decks: int
    decks: tuple[Cards, ...]
    steps: tuple[Step, ...]
    result: Result | None

    @property
    def version(self) -> int:
        return 2 if any(key in self.rules for key in game_named(self.game).version_2_rules) else 1

    def to_dict(self) -> Json:
        return {
            "format": FORMAT,
            "version": self.version,
            "game": self.game,
            "rules": self.rules,
            "commitment": self.shuffle.commitment,
            "secret": self.shuffle.secret.hex(),
            "entropy": list(self.shuffle.entropy),
            "given_decks": self.given_decks,
            "decks": [" ".join(deck) for deck in self.decks],
            "actions": [
                {"seat": step[0], "cards": str(step[1])} if isinstance(step, tuple) else {"points": dict(step)}
                for step in self.steps
            ],
            "result": self.result and self.result._asdict(),
        }

    @classmethod
    def from_dict(cls, data: object) -> "Record":
        """Read a record, and check its commitment, decks and seat draw."""
        if not isinstance(data, Mapping) or data.get("format") != FORMAT:
            raise InvalidInput("record_format", 'This is not a Deste record: it lacks "format": "deste-record".')
        version = _field(data, "version", int)
        if version > VERSION:
            raise InvalidInput(
                "record_version",
                "The record is version {version}, newer than this Deste reads ({known}). Upgrade Deste.",
                version=quote(version),
                known=VERSION,
            )
        if version < 1:
            raise _malformed("version", "1 or more")
        game = game_named(_field(data, "game", str))
        record = cls(
            game.name,
            _field(data, "rules", dict),
            _read_shuffle(data),
            _field(data, "given_decks", int),
            tuple(_read_deck(number, deck) for number, deck in enumerate(_field(data, "decks", list), 1)),
            tuple(_read_step(game, number, step) for number, step in enumerate(_field(data, "actions", list), 1)),
            _read_result(data),
        )
        if version != record.version:
            raise InvalidInput(
                "record_version",
                "The record says that it is version {version}, but its rules belong to version {needed}.",
                version=version,
                needed=record.version,
            )
        if not 0 <= record.given_decks <= len(record.decks):
            raise _malformed("given_decks", "between 0 and the number of decks")
        if record.given_decks and "table" in data:
            raise InvalidInput("record_deck", "A table shuffles every deck, but this record says that some were given.")
        record._check_decks()
        if data.get("draw") is not None:
            record._check_draw(_field(data, "draw", dict))
        return record

    def check_outcome(self, result: Result | None, decks_needed: int) -> None:
        """Compare what the record claims with what its actions gave."""
        if result is None and self.result is not None:
            raise InvalidInput("record_incomplete", "The record has a result, but its actions stop before the end.")
        if result != self.result:
            raise InvalidInput(
                "record_result",
                "The result is wrong: the actions give {real}, but the record says {claimed}.",
                real=_describe(result),
                claimed=_describe(self.result),
            )
        if decks_needed != len(self.decks):
            raise InvalidInput(
                "record_deck",
                "The record lists {listed} decks, but the match used {used}.",
                listed=len(self.decks),
                used=decks_needed,
            )

    def _check_decks(self) -> None:
        for number, deck in enumerate(self.decks[self.given_decks :], self.given_decks + 1):
            if deck != self.shuffle.deck(number):
                raise InvalidInput(
                    "record_deck", "Deck {number} is not the shuffle that the secret and entropy give.", number=number
                )

    def _check_draw(self, draw: Json) -> None:
        rules = game_named(self.game).parse_rules(self.rules)
        real = SeatDraw.deal(self.shuffle, rules.players)
        chosen = _field(draw, "chosen", int, "draw.")
        if not 0 <= chosen < rules.players:
            raise _malformed("draw.chosen", "a seat")
        if parse_cards(_field(draw, "cards", str, "draw.")) != real.cards or real.dealer(chosen) != rules.first:
            raise InvalidInput("record_draw", "The seat draw or its dealer is not what the secret and entropy give.")


def _describe(result: Result | None) -> str:
    if result is None:
        return "no result"
    scores, winners = (", ".join(quote(number) for number in numbers[:8]) for numbers in result[:2])
    return f"scores [{scores}], winners [{winners}], {'a' if result.mars else 'no'} mars"


def _malformed(field: str, expected: str) -> InvalidInput:
    return InvalidInput("record_malformed", "The record's {field} must be {expected}.", field=field, expected=expected)


def _field(data: Mapping[str, Any], key: str, kind: type[T], path: str = "") -> T:
    if key not in data:
        raise InvalidInput("record_malformed", "The record has no {field}.", field=path + key)
    value = data[key]
    if type(value) is not kind:
        raise _malformed(path + key, _KINDS[kind])
    return value


def _read_shuffle(data: Mapping[str, Any]) -> Shuffle:
    secret, entropy = _field(data, "secret", str), _field(data, "entropy", list)
    if not _SECRET.fullmatch(secret):
        raise _malformed("secret", "64 lower-case hexadecimal digits")
    if len(entropy) > MAX_SEATS or not all(map(is_entropy, entropy)):
        raise _malformed("entropy", f"up to {MAX_SEATS} texts of up to {MAX_ENTROPY_LENGTH} characters")
    shuffle = Shuffle(bytes.fromhex(secret), tuple(entropy))
    if shuffle.commitment != _field(data, "commitment", str):
        raise InvalidInput("record_commitment", "The secret does not match the commitment.")
    return shuffle


def is_entropy(text: object) -> bool:
    # A lone surrogate has no UTF-8 form to hash.
    return isinstance(text, str) and len(text) <= MAX_ENTROPY_LENGTH and not re.search("[\ud800-\udfff]", text)


def _read_deck(number: int, deck: object) -> Cards:
    try:
        return parse_deck(deck)
    except InvalidInput as error:
        raise InvalidInput(
            "record_deck", "Deck {number} is malformed: {reason}", number=number, reason=error
        ) from error


def _read_step(game: Game, number: int, step: object) -> Step:
    path = f"action {number}: "
    if not isinstance(step, dict):
        raise _malformed(f"action {number}", _KINDS[dict])
    if "points" in step:
        return _field(step, "points", dict, path)
    seat, text = _field(step, "seat", int, path), _field(step, "cards", str, path)
    if not 0 <= seat < MAX_SEATS or len(text) > MAX_ACTION_LENGTH:
        raise _malformed(f"action {number}", "a seat with its action")
    try:
        return seat, game.parse_action(text)
    except InvalidInput as error:
        raise InvalidInput(
            "record_malformed", "Action {number} is malformed: {reason}", number=number, reason=error
        ) from error


def _read_result(data: Mapping[str, Any]) -> Result | None:
    if data.get("result", ...) is None and "table" not in data:
        return None
    result = _field(data, "result", dict)
    scores, winners = _field(result, "scores", list, "result."), _field(result, "winners", list, "result.")
    if any(type(number) is not int for number in scores + winners):
        raise _malformed("result", "made of whole numbers")
    return Result(scores, winners, _field(result, "mars", bool, "result."))
