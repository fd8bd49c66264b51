"""Refusals as clients get them: a stable code, a message in their language, and for HTTP a status."""

from collections.abc import Mapping, Sequence
from typing import Any

from fastapi import Response

from deste.encoding import encode
from deste.errors import DesteError, InvalidInput, Refusal
from deste.room.text import one_line
from deste.runtime import metrics
from deste.web.i18n import format_time_until, translate

_STATUSES = {
    400: "invalid_json",
    401: "unauthorized wrong_password wrong_code members_only",
    403: "forbidden cross_site banned guests_not_allowed signups_not_allowed account_required not_seated not_host "
    "no_hints guests_only muted blocked invitation_needed people_only "
    "cannot_challenge event_in_progress not_organiser organisers_restricted removed_from_event",
    404: "not_found table_not_found player_not_found report_not_found puzzle_not_found unknown_pool "
    "challenge_not_found event_not_found entrant_not_found hand_not_found",
    405: "method_not_allowed",
    410: "link_expired",
    413: "body_too_large",
    429: "rate_limited too_many_sockets too_many_tables too_many_seat_changes expert_busy",
    500: "server_error",
    503: "database_unavailable",
}
_STATUS_OF = {code: status for status, codes in _STATUSES.items() for code in codes.split()}


def status_of(error: DesteError) -> int:
    return _STATUS_OF.get(error.code, 422 if isinstance(error, InvalidInput) else 409)


def describe(error: DesteError, language: str) -> dict[str, str]:
    metrics.REFUSALS.labels(error.code).inc()
    return {"code": error.code, "message": message_of(error, language)}


def message_of(error: DesteError, language: str) -> str:
    """That of a mute or a ban goes on to say when it ends, and why it was given."""
    sentences = [translate(language, error.template).format(**error.details)]
    if error.code in ("muted", "banned"):
        if isinstance(until := error.details.get("until"), int):
            sentences.append(translate(language, "This ends {when}.").format(when=format_time_until(language, until)))
        if reason := error.details.get("reason"):
            sentences.append(translate(language, "The reason given: {reason}").format(reason=reason))
    return " ".join(sentences)


def json_response(content: object, status: int = 200, headers: Mapping[str, str] | None = None) -> Response:
    return Response(encode(content), status, headers, "application/json")


def error_response(error: DesteError, language: str) -> Response:
    status = status_of(error)
    headers = {401: {"WWW-Authenticate": "Bearer"}, 429: {"Retry-After": "30"}, 503: {"Retry-After": "2"}}.get(status)
    return json_response({"error": describe(error, language)}, status, headers)


def invalid_json() -> InvalidInput:
    return InvalidInput("invalid_json", "That is not valid JSON text.")


def server_error() -> Refusal:
    return Refusal("server_error", "Something went wrong on the server.")


def cross_site() -> Refusal:
    return Refusal("cross_site", "Another site's page cannot act in this room.")


def invalid_field(problem: Mapping[str, Any], path: Sequence[object]) -> InvalidInput:
    """The first of pydantic's complaints, without the value, which could be a password."""
    field = one_line(".".join(map(str, path)))[:60]
    if problem["type"] == "json_invalid":
        return invalid_json()
    if not field:
        return InvalidInput("invalid_field", "Send a JSON object.")
    if problem["type"] == "missing":
        return InvalidInput("invalid_field", "The field {field} is missing.", field=field)
    if problem["type"] == "extra_forbidden":
        return InvalidInput("invalid_field", "There is no field {field}.", field=field)
    return InvalidInput(
        "invalid_field", "The field {field} is not valid: {reason}.", field=field, reason=problem["msg"]
    )
