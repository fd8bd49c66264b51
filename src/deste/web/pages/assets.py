"""Static files: held in memory, compressed once, and served under a path that changes with their content."""

import gzip
import hashlib
from functools import cache
from pathlib import Path, PurePosixPath

from fastapi import Request, Response

from deste.web.i18n import BUNDLES, LANGUAGES, LOCALES, catalogue

_STATIC = Path(__file__).parents[1] / "static"
# Not the mimetypes module: on Windows it reads the registry, which can call a script plain text.
_MEDIA_TYPES = {".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml", ".png": "image/png"}
_FILES = {
    path.relative_to(_STATIC).as_posix(): path.read_bytes()
    for path in sorted(_STATIC.rglob("*"))
    if path.suffix in _MEDIA_TYPES
}
_STRINGS = {f"strings/{language}-{bundle}.js": (language, bundle) for language in LANGUAGES for bundle in BUNDLES}


def _content_hash() -> str:
    digest = hashlib.sha256()
    for name, content in (_FILES | {path.name: path.read_bytes() for path in sorted(LOCALES.glob("*.po"))}).items():
        digest.update(f"{name}:{len(content)}:".encode() + content)
    return digest.hexdigest()[:12]


VERSION = _content_hash()


def static_url(path: str) -> str:
    return f"/static/{VERSION}/{path}"


def static_response(request: Request, version: str, path: str) -> Response | None:
    """The file, or None if there is no such file."""
    if path not in _FILES and path not in _STRINGS:
        return None
    # During an upgrade a page of another version may ask. It gets today's file, which must not be kept under that path.
    caching = "public, max-age=31536000, immutable" if version == VERSION else "no-store"
    headers = {"Cache-Control": caching, "Vary": "Accept-Encoding"}
    compressed = accepts_gzip(request)
    if compressed:
        headers["Content-Encoding"] = "gzip"
    return Response(_content(path, compressed), headers=headers, media_type=_MEDIA_TYPES[PurePosixPath(path).suffix])


def accepts_gzip(request: Request) -> bool:
    return "gzip" in request.headers.get("accept-encoding", "")


@cache
def _content(path: str, compressed: bool) -> bytes:
    if path in _STRINGS:
        language, bundle = _STRINGS[path]
        content = catalogue(language).script(bundle).encode()
    else:
        content = _FILES[path]
    return gzip.compress(content, mtime=0) if compressed else content
