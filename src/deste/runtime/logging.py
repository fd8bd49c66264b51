"""Logs as one JSON object a line on standard error."""

import json
import logging
import sys
import traceback
from datetime import UTC, datetime
from pathlib import Path

_STANDARD_FIELDS = {*vars(logging.makeLogRecord({})), "message", "color_message"}


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            # Only the first line: asyncio puts whole objects on the later ones.
            "event": record.getMessage().strip().partition("\n")[0],
            **{key: value for key, value in vars(record).items() if key not in _STANDARD_FIELDS},
        }
        if record.exc_info and record.exc_info[0]:
            # Where, but never the exception's text, which could quote a hand or a token.
            frames = traceback.extract_tb(record.exc_info[2])
            line["error"] = record.exc_info[0].__name__
            line["stack"] = [f"{'/'.join(Path(at.filename).parts[-2:])}:{at.lineno} {at.name}" for at in frames]
        return json.dumps(line, default=str)


def configure() -> None:
    handler = logging.StreamHandler(sys.stderr)
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(level=logging.WARNING, handlers=[handler], force=True)
    logger = logging.getLogger("deste")
    logger.setLevel(logging.INFO)
    sys.excepthook = lambda kind, error, stack: logger.critical("crash", exc_info=(kind, error, stack))
