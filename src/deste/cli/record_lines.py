"""Writing many records to a file, one a line."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from deste.encoding import encode
from deste.errors import InvalidInput
from deste.games.base import Json


@contextmanager
def record_lines(target: Path) -> Iterator[Callable[[Json], object]]:
    """The file gets its name only when it is whole, so a failure never spoils an earlier one."""
    try:
        if target.exists() and not _holds_records(target):
            raise InvalidInput("invalid_file", "{file} exists and does not hold records. Name another.", file=target)
        with TemporaryDirectory(prefix=f"{target.name}.partial-", dir=target.parent) as folder:
            with (partial := Path(folder) / "records").open("wb") as file:
                yield lambda record: file.write(encode(record) + b"\n")
            partial.replace(target)
    except OSError as error:
        raise InvalidInput(
            "invalid_file", "{file} cannot be written: {why}.", file=target, why=error.strerror
        ) from error


def _holds_records(path: Path) -> bool:
    """A slip of the hand must not replace the room's database, or a bot's source."""
    with path.open("rb") as file:
        return file.read(1) in (b"", b"{")
