"""The pages for running the room."""

from datetime import date

from fastapi import APIRouter, Request, Response

from deste.games.base import Json
from deste.room.moderation import usage
from deste.room.room import Room
from deste.room.settings import CONTROLS, TYPES
from deste.store import backups
from deste.web.auth import TheRoom, Visitor
from deste.web.i18n import catalogue, language_of
from deste.web.pages.game_data import translated
from deste.web.pages.rendering import render

ADMIN_SECTIONS = ("settings", "tables", "players", "reports", "invitations", "use", "log")
MODERATOR_SECTIONS = ("reports", "tables", "players")
_SPANS = ("30", "90", "365")

router = APIRouter(include_in_schema=False)


@router.api_route("/admin", methods=["GET", "HEAD"])
@router.api_route("/admin/{section}", methods=["GET", "HEAD"])
async def admin(request: Request, room: TheRoom, visitor: Visitor, section: str = "", days: str = "") -> Response:
    if section and section not in ADMIN_SECTIONS:
        return await render(request, "error.html", visitor, 404)
    allowed = () if not (visitor and visitor.staff) else ADMIN_SECTIONS if visitor.admin else MODERATOR_SECTIONS
    if not allowed or (section := section or allowed[0]) not in allowed:
        return await render(request, "error.html", visitor, 403 if visitor and not visitor.guest else 401)
    language = language_of(request.headers, request.cookies)
    context: Json = {"section": section, "allowed": allowed, "setting_sections": _setting_sections(language)}
    if section == "use":
        context |= await _use(room, language, int(days if days in _SPANS else _SPANS[0]))
    return await render(request, f"site/admin/{section}.html", visitor, **context)


async def _use(room: Room, language: str, span: int) -> Json:
    from babel.dates import format_date, format_datetime
    from babel.units import format_unit

    use = await room.database.read(usage.by_day, room.heartbeat.now(), span)
    days = [day | {"day": format_date(date.fromisoformat(day["day"]), "d MMM y", language)} for day in use["days"]]
    size = format_unit(use["database_bytes"] / 1e6, "digital-megabyte", "short", "#,##0.#", language)
    attempts = [
        attempt._asdict() | {"when": format_datetime(attempt.at / 1000, "d MMM y, HH:mm 'UTC'", locale=language)}
        for attempt in await room.database.read(backups.latest)
    ]
    return {"days": days, "spans": _SPANS, "database_size": size, "backups": attempts}


def _setting_sections(language: str) -> dict[str, dict[str, Json]]:
    """Under each section's title, the controls of its settings by key."""
    sections: dict[str, dict[str, Json]] = {}
    for key, control in CONTROLS.items():
        words = {name: translated(value, catalogue(language)) for name, value in control._asdict().items()}
        kind = {"kind": type(control).__name__.lower(), "whole": TYPES[key] is int}
        sections.setdefault(str(words.pop("section")), {})[key] = words | kind
    return sections
