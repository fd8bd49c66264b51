"""Finished matches: records and replays."""

from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse
from msgspec.json import format as indent

from deste.encoding import encode
from deste.room.analysis import frames, records
from deste.runtime import limits
from deste.web.auth import Address, TheRoom, Visitor
from deste.web.errors import json_response

router = APIRouter(prefix="/api/tables/{table_id}", tags=["matches"])


@router.get("/record")
async def record(room: TheRoom, visitor: Visitor, address: Address, table_id: str, download: bool = False) -> Response:
    room.limits.spend(limits.HEAVY_READS, address)
    found = await records.record(room, visitor, table_id)
    if not download:
        return json_response(found)
    headers = {"Content-Disposition": f'attachment; filename="deste-{found["game"]}-{table_id}.json"'}
    return Response(indent(encode(found)), headers=headers, media_type="application/json")


@router.get("/replay")
async def replay(room: TheRoom, visitor: Visitor, address: Address, table_id: str, seat: int | None = None) -> Response:
    room.limits.spend(limits.HEAVY_READS, address)
    return StreamingResponse(await frames.whole(room, visitor, table_id, seat), media_type="application/json")


@router.get("/replay/hands")
async def replay_outline(room: TheRoom, visitor: Visitor, address: Address, table_id: str) -> Response:
    room.limits.spend(limits.HEAVY_READS, address)
    return json_response(await frames.outline(room, visitor, table_id))


@router.get("/replay/hands/{number}")
async def replay_hand(
    room: TheRoom, visitor: Visitor, address: Address, table_id: str, number: int, seat: int | None = None
) -> Response:
    room.limits.spend(limits.HEAVY_READS, address)
    return json_response(await frames.one_hand(room, visitor, table_id, number, seat))
