"""Static files and each language's strings, served under a path that changes with their content."""

import hashlib
import mimetypes
from functools import cache
from pathlib import Path

from fastapi import Request, Response
from fastapi.staticfiles import StaticFiles

from deste.web.i18n import BUNDLES, LANGUAGES, LOCALES, catalogue
from deste.web.pages import joining

_FOLDER = Path(__file__).parents[1] / "static"
_FILES = StaticFiles(directory=_FOLDER)
_JOINED = {
    joining.FOLDER + path.relative_to(_FOLDER).as_posix(): path.suffix
    for pattern in ("js/**/*.js", "css/**/*.css")
    for path in _FOLDER.glob(pattern)
}
_STRINGS = {f"strings/{language}-{bundle}.js": (language, bundle) for language in LANGUAGES for bundle in BUNDLES}

# On Windows the types come from the registry, which can call a script plain text.
for _suffix, _type in ((".css", "text/css"), (".js", "text/javascript"), (".svg", "image/svg+xml")):
    mimetypes.add_type(_type, _suffix)


def _content_hash() -> str:
    digest = hashlib.sha256()
    for path in sorted([*_FOLDER.rglob("*.*"), *LOCALES.glob("*.po")]):
        digest.update(path.name.encode() + path.read_bytes())
    return digest.hexdigest()[:12]


VERSION = _content_hash()


def static_url(path: str) -> str:
    return f"/static/{VERSION}/{path}"


def static_text(path: str) -> str:
    return (_FOLDER / path).read_text(encoding="utf-8")


@cache
def joined(path: str) -> str:
    return (joining.join_script if path.endswith(".js") else joining.join_styles)(path, static_text)


async def static_response(request: Request, version: str, path: str) -> Response:
    if path in _STRINGS:
        language, bundle = _STRINGS[path]
        response = Response(catalogue(language).script(bundle), media_type="text/javascript")
    elif path in _JOINED:
        response = Response(joined(path.removeprefix(joining.FOLDER)), media_type=mimetypes.types_map[_JOINED[path]])
    else:
        response = await _FILES.get_response(path, request.scope)
    # During an upgrade a page of another version may ask. It gets today's file, which must not be kept under that path.
    response.headers["Cache-Control"] = "public, max-age=31536000, immutable" if version == VERSION else "no-store"
    return response
