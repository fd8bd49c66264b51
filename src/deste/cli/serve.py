"""`deste serve`."""

import errno
import gc
import os
import re
from contextlib import closing
from ipaddress import IPv4Network, IPv6Network, ip_network
from pathlib import Path
from tempfile import TemporaryFile
from typing import Annotated
from urllib.parse import urlsplit

import typer

from deste.bots.compile_cache import has_expert
from deste.cli.common import DatabaseUrl, database_or_default, fail, one_line_errors
from deste.runtime import logging

_PLAIN_PATH = re.compile(r"(/[\w~-][\w.~-]*)*", re.ASCII)


def serve(
    host: Annotated[
        str, typer.Option(envvar="DESTE_HOST", help="The address to listen on. 0.0.0.0 opens the room to your network.")
    ] = "127.0.0.1",
    port: Annotated[
        int, typer.Option(envvar="DESTE_PORT", min=0, max=65535, help="The port to listen on. 0 picks a free one.")
    ] = 8000,
    database: DatabaseUrl = None,
    public_url: Annotated[
        str | None, typer.Option(envvar="DESTE_PUBLIC_URL", metavar="URL", help="The address that visitors use.")
    ] = None,
    no_rate_limits: Annotated[
        bool,
        typer.Option("--no-rate-limits", envvar="DESTE_NO_RATE_LIMITS", help="Lift the rate limits, for load tests."),
    ] = False,
    trusted_proxy: Annotated[
        str,
        typer.Option(
            envvar="DESTE_TRUSTED_PROXY",
            metavar="ADDRESSES",
            help="Your proxies' addresses or networks, with commas between them. Their X-Forwarded-For is believed.",
        ),
    ] = "",
    metrics_token: Annotated[
        str | None, typer.Option(envvar="DESTE_METRICS_TOKEN", metavar="TOKEN", help="A bearer token for /metrics.")
    ] = None,
    backups: Annotated[
        str,
        typer.Option(
            envvar="DESTE_BACKUPS", metavar="FOLDER", help="Write a backup here daily, and keep the newest 14."
        ),
    ] = "",
    no_warm_up: Annotated[
        bool, typer.Option("--no-warm-up", envvar="DESTE_NO_WARM_UP", help="Compile the expert only once it is needed.")
    ] = False,
    review_cpu: Annotated[
        int,
        typer.Option(
            envvar="DESTE_REVIEW_CPU",
            metavar="PERCENT",
            min=0,
            max=100,
            help="The share of one core for reviewing matches for players' progress. 0 turns that off.",
        ),
    ] = 25,
) -> None:
    """Run the room and print its address."""
    # Loading makes no garbage, and the server has its own schedule for collecting.
    gc.disable()
    from deste.store.database import Database
    from deste.store.urls import describe
    from deste.web.server.addresses import Addresses
    from deste.web.server.listening import listen
    from deste.web.server.run import run

    public, proxies = _public_url(public_url) if public_url else None, _networks(trusted_proxy)
    backup_folder = _writable_folder(backups) if backups else None
    try:
        listener = listen(host, port)
    except (OSError, ValueError, TypeError) as error:
        fail(_cannot_listen(error, host, port))
    addresses = Addresses(host, listener.getsockname()[1], public, proxies)

    def announce(setup_code: str | None) -> None:
        typer.echo(f"Deste is running at {addresses.local_url}")
        if addresses.loopback_only and not public:
            typer.echo("Only this computer can reach it. To play with friends on your network, add --host 0.0.0.0")
        else:
            typer.echo(f"Friends can join at {addresses.invitation_base}")
        typer.echo(f"Its database is {describe(opened.url)}")
        if not has_expert():
            typer.echo("Numba is not installed, so this room has no expert, hints or reviews.")
        if setup_code:
            typer.echo(f"To become its administrator, open {public or addresses.local_url}/setup#{setup_code}")

    logging.configure()
    with listener, one_line_errors(), closing(Database(database_or_default(database), serving=True)) as opened:
        run(
            listener,
            opened,
            addresses,
            rate_limits=not no_rate_limits,
            metrics_token=metrics_token,
            warm_up=not no_warm_up,
            backup_folder=backup_folder,
            review_share=review_cpu / 100,
            on_ready=announce,
        )


def _cannot_listen(error: Exception, host: str, port: int) -> str:
    number = getattr(error, "errno", None) or 0
    if number == errno.EADDRINUSE:
        return f"Port {port} is already in use on {host}. Stop what is using it, or choose another with --port."
    return f"Cannot listen on {host!r}, port {port}: {os.strerror(number) if number > 0 else 'no such address'}."


def _public_url(url: str) -> str:
    """With its origin as a browser writes it in the Origin header, and no slash at the end."""
    from deste.web.app import is_own_path

    try:
        parts = urlsplit(url.strip())
        default_port = {"http": 80, "https": 443}[parts.scheme]
        host, port = parts.hostname or "", parts.port or default_port
        host = f"[{host}]" if ":" in host else host.encode("idna").decode()
        if not host or parts.query or parts.fragment or parts.username:
            raise ValueError
    except (KeyError, ValueError):
        fail(f"--public-url must be like https://cards.example.org or https://example.org/cards, not {url!r}.")
    path = parts.path.rstrip("/")
    if not _PLAIN_PATH.fullmatch(path):
        fail(f"--public-url may have only ASCII letters, digits and - . _ ~ in the names of its path, not {path!r}.")
    if path and is_own_path(path):
        fail(f"--public-url cannot have the path {path}, since some of the room's own addresses begin like that.")
    return f"{parts.scheme}://{host}" + ("" if port == default_port else f":{port}") + path


def _writable_folder(text: str) -> Path:
    try:
        folder = Path(text).expanduser().resolve()
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        TemporaryFile(dir=folder).close()
    except (OSError, RuntimeError) as error:
        fail(f"--backups: the folder {text} cannot be written: {getattr(error, 'strerror', error)}.")
    return folder


def _networks(text: str) -> tuple[IPv4Network | IPv6Network, ...]:
    try:
        return tuple(ip_network(part, strict=False) for part in text.replace(",", " ").split())
    except ValueError as error:
        fail(f"--trusted-proxy: {error}.")
