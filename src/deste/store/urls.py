"""A database's address, as people type it and as it may be shown."""

import re
from pathlib import Path
from urllib.parse import parse_qsl, unquote

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from deste.store.errors import StoreError

_HOST = r"(\[[^\]@]*\]|[^:,/@\[]*)(?::([0-9]*))?"
#: SQLAlchemy knows one host only. It also ends a password at the first @, and takes the rest for a host to print.
_POSTGRES = re.compile(
    r"postgres(?:ql)?(?:\+\w+)?://(?:(?P<user>[^:/]*)(?::(?P<password>.*))?@)?"
    rf"(?P<hosts>{_HOST}(?:,{_HOST})*)(?:/(?P<name>[^@]*))?"
)
_QUERY = re.compile(r"\?(?=[a-z_]+=|$)")


def parse_url(text: str) -> URL:
    address, *query = _QUERY.split(text.strip(), maxsplit=1)
    if parts := _POSTGRES.fullmatch(address):
        return _postgres_url(parts, "".join(query))
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        url = URL.create("unknown")
    if url.get_backend_name() == "sqlite" and url.database and url.database != ":memory:":
        return URL.create("sqlite", database=str(Path(url.database).expanduser().resolve()))
    raise StoreError("The database must be sqlite:///FILE or postgresql://USER@HOST/NAME.")


def sqlite_path(url: URL) -> Path | None:
    return Path(url.database) if url.drivername == "sqlite" and url.database else None


def describe(url: URL) -> str:
    """The database's address, without a password."""
    if path := sqlite_path(url):
        return str(path)
    host = url.host or ",".join(url.normalized_query.get("host", ()))
    return URL.create("postgresql", url.username, None, host, url.port, url.database).render_as_string()


def _postgres_url(parts: re.Match[str], query: str) -> URL:
    user, password, name = (unquote(parts[key] or "") or None for key in ("user", "password", "name"))
    url = URL.create("postgresql+psycopg", user, password, database=name).update_query_pairs(parse_qsl(query))
    found = [re.findall(_HOST, host)[0] for host in parts["hosts"].split(",")]
    hosts, ports = [unquote(host.strip("[]")) for host, _ in found], [port for _, port in found]
    if len(hosts) == 1:
        return url.set(host=hosts[0] or None, port=int(ports[0]) if ports[0] else None)
    # The first host that answers may be a standby, and the room must write.
    several = {"target_session_attrs": "read-write", "host": ",".join(hosts), "port": ",".join(ports)}
    return url.update_query_dict({**several, **url.query})
