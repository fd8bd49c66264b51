"""Finished matches: records, replays and reviews. Whoever has a table's id has its link."""

import asyncio
import gzip

import orjson
from fastapi import APIRouter, Request, Response

from deste.runtime import limits
from deste.web.auth import Address, TheRoom
from deste.web.errors import json_response

router = APIRouter(prefix="/api/tables/{table_id}", tags=["matches"])


@router.get("/record")
async def record(room: TheRoom, address: Address, table_id: str, download: bool = False) -> Response:
    room.limits.spend(limits.HEAVY_READS, address)
    found = await room.replays.record(table_id)
    if not download:
        return json_response(found)
    headers = {"Content-Disposition": f'attachment; filename="deste-{found["game"]}-{table_id}.json"'}
    return Response(orjson.dumps(found, option=orjson.OPT_INDENT_2), headers=headers, media_type="application/json")


@router.get("/replay")
async def replay(request: Request, room: TheRoom, address: Address, table_id: str, seat: int | None = None) -> Response:
    room.limits.spend(limits.HEAVY_READS, address)
    frames = await room.replays.replay(table_id, seat)
    if "gzip" not in request.headers.get("accept-encoding", ""):
        return json_response(frames)
    packed = await asyncio.to_thread(gzip.compress, orjson.dumps(frames), 5)
    return Response(packed, headers={"Content-Encoding": "gzip"}, media_type="application/json")


@router.get("/reviews/{seat}")
async def review(room: TheRoom, table_id: str, seat: int) -> Response:
    return json_response(await room.reviews.status(table_id, seat))


@router.post("/reviews/{seat}")
async def request_review(room: TheRoom, address: Address, table_id: str, seat: int) -> Response:
    room.limits.spend(limits.EXPERT_JOBS, address)
    return json_response(await room.reviews.request(table_id, seat))
