"""Every address in a page goes through here, since the room may be served under a path such as /cards."""

from fastapi import Request


def root_of(request: Request) -> str:
    root: str = request.scope.get("root_path", "")
    return root


def url(root: str, path: str) -> str:
    """Templates get this as `url(path)`, and js/lib/urls.js is its twin."""
    return root + path
