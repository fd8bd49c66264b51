"""The pages for running the room."""

from fastapi import APIRouter, Request, Response

from deste.games.base import Json
from deste.room.settings import CONTROLS, TYPES
from deste.web.auth import Visitor
from deste.web.i18n import catalogue, language_of
from deste.web.pages.game_data import translated
from deste.web.pages.rendering import render

ADMIN_SECTIONS = ("settings", "tables", "players", "reports", "log")

router = APIRouter(include_in_schema=False)


@router.api_route("/admin", methods=["GET", "HEAD"])
@router.api_route("/admin/{section}", methods=["GET", "HEAD"])
async def admin(request: Request, visitor: Visitor, section: str = "settings") -> Response:
    if section not in ADMIN_SECTIONS:
        return await render(request, "error.html", visitor, 404)
    if visitor is None or not visitor.admin:
        return await render(request, "error.html", visitor, 403 if visitor and not visitor.guest else 401)
    controls = _setting_sections(language_of(request.headers, request.cookies))
    return await render(request, f"site/admin/{section}.html", visitor, section=section, setting_sections=controls)


def _setting_sections(language: str) -> dict[str, dict[str, Json]]:
    """Under each section's title, the controls of its settings by key."""
    sections: dict[str, dict[str, Json]] = {}
    for key, control in CONTROLS.items():
        words = {name: translated(value, catalogue(language)) for name, value in control._asdict().items()}
        kind = {"kind": type(control).__name__.lower(), "whole": TYPES[key] is int}
        sections.setdefault(str(words.pop("section")), {})[key] = words | kind
    return sections
