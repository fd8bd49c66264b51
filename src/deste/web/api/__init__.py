"""The JSON routes. Each checks the shape of its input and hands it to the room."""

from fastapi import APIRouter

from deste.web.api import (
    accounts,
    admin,
    bot_accounts,
    coach,
    events,
    matches,
    meeting,
    moderation,
    players,
    status,
    tables,
)

# FastAPI prepares each when a request first gets that far, so the health check comes first.
ROUTERS: tuple[APIRouter, ...] = tuple(
    module.router
    for module in (status, tables, accounts, players, matches, meeting, events, coach, bot_accounts, moderation, admin)
)
