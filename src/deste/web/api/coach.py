"""The coach: hints, reviews, progress and puzzles."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response

from deste.bots.games import GAME_BOTS
from deste.games.base import Json
from deste.room.analysis import hints, progress, puzzles
from deste.runtime import limits
from deste.web.api.body import Body
from deste.web.auth import Address, Me, TheRoom, Visitor
from deste.web.errors import json_response
from deste.web.i18n import Catalogue, catalogue, language_of

router = APIRouter(prefix="/api", tags=["coach"])


class Answer(Body):
    action: str


async def _strings(request: Request) -> Catalogue:
    return catalogue(language_of(request.headers, request.cookies))


Strings = Annotated[Catalogue, Depends(_strings)]


def _worded(reason: Json | None, game: str, strings: Catalogue) -> Json | None:
    """With `text` in English, and `sentence` in the reader's language, its placeholders left for the page's cards."""
    if reason is None:
        return None
    coaching = GAME_BOTS[game].coaching
    text, plural, _ = coaching.sentence(reason["code"])
    sentence = strings.ngettext(text, plural, reason["n"]) if plural else strings.template(text)
    return coaching.with_text(reason) | {"sentence": sentence}


def _review_response(status: Json, strings: Catalogue) -> Response:
    if review := status["review"]:
        for judgement in (*review["choices"], *review["worst"]):
            for key in judgement.keys() & {"reason", "praise"}:
                judgement[key] = _worded(judgement[key], status["game"], strings)
    return json_response(status)


@router.post("/tables/{table_id}/hint")
async def hint(room: TheRoom, me: Me, strings: Strings, table_id: str) -> Response:
    given = await hints.hint(room, me, table_id)
    return json_response(given | {"reason": _worded(given["reason"], given["game"], strings)})


@router.get("/tables/{table_id}/reviews/{seat}")
async def review(room: TheRoom, visitor: Visitor, strings: Strings, table_id: str, seat: int) -> Response:
    return _review_response(await room.reviews.status(visitor, table_id, seat), strings)


@router.post("/tables/{table_id}/reviews/{seat}")
async def request_review(
    room: TheRoom, visitor: Visitor, address: Address, strings: Strings, table_id: str, seat: int
) -> Response:
    room.limits.spend(limits.EXPERT_JOBS, address)
    return _review_response(await room.reviews.request(visitor, address, table_id, seat), strings)


@router.delete("/tables/{table_id}/reviews/{seat}")
async def cancel_review(
    room: TheRoom, visitor: Visitor, address: Address, strings: Strings, table_id: str, seat: int
) -> Response:
    return _review_response(await room.reviews.cancel(visitor, address, table_id, seat), strings)


@router.get("/me/progress")
async def my_progress(room: TheRoom, me: Me, address: Address) -> Response:
    room.limits.spend(limits.HEAVY_READS, address)
    return json_response(await progress.of_player(room, me))


@router.get("/puzzles/{game}")
async def next_puzzle(
    room: TheRoom,
    visitor: Visitor,
    game: str,
    theme: str | None = None,
    difficulty: Annotated[int | None, Query(ge=1, le=3)] = None,
    own: bool = False,
    seen: Annotated[int, Query(ge=0)] = 0,
) -> Response:
    return json_response(await puzzles.next_puzzle(room, visitor, game, puzzles.Wish(theme, difficulty, own, seen)))


@router.post("/puzzles/{game}/{puzzle_id}")
async def answer_puzzle(
    room: TheRoom, visitor: Visitor, strings: Strings, game: str, puzzle_id: str, body: Answer
) -> Response:
    verdict = await puzzles.answer(room, visitor, game, puzzle_id, body.action)
    return json_response(verdict | {"reason": _worded(verdict["reason"], game, strings)})
