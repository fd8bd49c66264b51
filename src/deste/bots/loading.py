"""The arena's players by name: a level, or `module:callable` for someone's own bot."""

import inspect
import sys
import traceback
from collections.abc import Callable
from importlib import import_module
from operator import attrgetter
from pathlib import Path
from typing import Any

from deste.bots.compile_cache import check_has_expert
from deste.bots.levels import LEVELS, Bot
from deste.errors import DesteError, InvalidInput, quote
from deste.games.base import View

Chooser = Callable[[View], str]
#: Makes the player of one seat for one match, from a seed.
BotMaker = Callable[[int], Chooser]


class BotFailed(DesteError):
    """A bot raised an exception, or chose something that the rules refuse."""


def load_bot(name: str) -> BotMaker:
    if name == "expert":
        check_has_expert()
    if name in LEVELS:
        return lambda seed: Bot(name, seed).choose
    found = _find(name)
    if hasattr(found, "choose") and not inspect.isclass(found):
        return lambda _: found.choose
    if not callable(found):
        raise InvalidInput("unknown_bot", "{name} is neither callable nor has a choose method.", name=quote(name, 80))
    parameters = inspect.signature(found).parameters
    first = next(iter(parameters.values()), None)
    needs_view = first is not None and first.name != "seed" and (first.default is first.empty or first.name == "view")
    if needs_view and not inspect.isclass(found):
        return lambda _: found

    def make(seed: int) -> Chooser:
        made = found(seed=seed) if "seed" in parameters else found()
        choose: Chooser = getattr(made, "choose", made)
        if not callable(choose):
            raise TypeError(f"it returned {quote(made)}, which has no choose method")
        return choose

    return make


def describe(error: BaseException) -> str:
    """An exception on one line, with the place that raised it."""
    text = " ".join(f"{type(error).__name__}: {error}".split()).removesuffix(":")[:200]
    frame = traceback.extract_tb(error.__traceback__)[-1]
    path = Path(frame.filename)
    theirs = path.suffix == ".py" and not path.is_relative_to(Path(__file__).parent)
    return f"{text} ({path.name}, line {frame.lineno})" if theirs else text


def _find(name: str) -> Any:
    module, _, attribute = name.partition(":")
    if not module or not attribute:
        raise InvalidInput(
            "unknown_bot",
            "There is no bot {name}. Choose from: {choices}, or module:callable for your own.",
            name=quote(name, 80),
            choices=", ".join(LEVELS),
        )
    # A console script does not search the current folder by itself.
    if (folder := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, folder)
    try:
        return attrgetter(attribute)(import_module(module.removesuffix(".py")))
    except (Exception, SystemExit) as error:
        raise InvalidInput(
            "unknown_bot", "Cannot load {name}: {reason}", name=quote(name, 80), reason=describe(error)
        ) from error
