"""The room itself: its health, public settings and metrics."""

import secrets

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from deste.bots import LEVELS
from deste.bots.compile_cache import has_expert
from deste.live.heartbeat import database_unavailable
from deste.room.results.ratings import POOLS
from deste.web import auth
from deste.web.auth import TheRoom
from deste.web.errors import json_response

router = APIRouter(tags=["room"])


@router.get("/healthz")
@router.head("/healthz", include_in_schema=False)
async def health(room: TheRoom) -> Response:
    if not room.heartbeat.takes_moves:
        raise database_unavailable()
    return json_response({"status": "ok"})


@router.get("/api/room")
async def about(room: TheRoom) -> Response:
    settings = (await room.settings.fresh()).to_dict()
    levels = [level for level in LEVELS if level != "expert" or has_expert()]
    return json_response({"name": settings.pop("room_name"), **settings, "levels": levels, "pools": POOLS})


@router.get("/metrics")
async def metrics(request: Request) -> Response:
    token: str | None = request.app.state.metrics_token
    if not token or not secrets.compare_digest(token.encode(), (auth.bearer(request.headers) or "").encode()):
        await auth.required_admin(request)
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)
