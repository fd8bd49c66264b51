"""Every address in a page goes through here, since the room may be served under a path such as /cards."""

from urllib.parse import urlsplit

from fastapi import Request


def root_of(request: Request) -> str:
    root: str = request.scope.get("root_path", "")
    return root


def origin_of(request: Request) -> str:
    """For the few addresses that must be whole, such as a link's picture."""
    address = urlsplit(request.app.state.addresses.public_url or str(request.base_url))
    return f"{address.scheme}://{address.netloc}"


def url(root: str, path: str) -> str:
    """Templates get this as `url(path)`, and js/lib/urls.js is its twin."""
    return root + path
