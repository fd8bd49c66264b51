"""The JSON routes. Each checks the shape of its input and hands it to the room."""

from fastapi import APIRouter

from deste.web.api import accounts, admin, matches, players, status, tables

ROUTERS: tuple[APIRouter, ...] = tuple(module.router for module in (tables, accounts, players, matches, admin, status))
