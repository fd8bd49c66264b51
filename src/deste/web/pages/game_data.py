"""The games' descriptors in the reader's language, as plain data for the templates and for js/lib/games.js."""

from functools import cache

from deste.bots.games import GAME_BOTS
from deste.games import GAMES, Game
from deste.games.base import Json, Rules
from deste.games.descriptor import Preset
from deste.games.labels import Label
from deste.games.options import RuleOption
from deste.web.i18n import Catalogue, catalogue


def games_in(language: str) -> dict[str, Json]:
    return {name: _describe(game, language) for name, game in GAMES.items()}


def pool_titles(language: str) -> dict[str, str]:
    return {pool: title for game in games_in(language).values() for pool, title in game["pools"].items()}


@cache
def _describe(game: Game, language: str) -> Json:
    strings, defaults = catalogue(language), game.parse_rules(None)
    return {
        "title": translated(game.title, strings),
        "pitch": translated(game.pitch, strings),
        "cover": game.cover,
        "first_hand": GAME_BOTS[game.name].coaching.first_hand if game.name in GAME_BOTS else None,
        "players": defaults.players,
        "draws_seats": game.draws_seats,
        "options": [_option(option, defaults, strings) for option in game.options],
        "points": [_option(option, defaults, strings) for option in game.point_options],
        "presets": [_preset(game, preset, strings) for preset in game.presets],
        "pools": {pool: translated(preset.title, strings) for pool, preset in game.rated_presets.items()},
        "counts": {key: translated(label, strings) for key, label in game.counts.items()},
    }


def _option(option: RuleOption, defaults: Rules, strings: Catalogue) -> Json:
    fields = {key: translated(value, strings) for key, value in option._asdict().items() if value is not None}
    return fields | {"kind": type(option).__name__.lower(), "default": getattr(defaults, option.key)}


def _preset(game: Game, preset: Preset, strings: Catalogue) -> Json:
    pool = game.parse_rules(preset.rules).pool
    return preset._asdict() | {"title": translated(preset.title, strings), "pool": pool}


def translated(value: object, strings: Catalogue) -> object:
    """A label becomes its text, or the list of its plural forms. JSON has no tuple keys, so they are joined."""
    match value:
        case Label(text, None, context):
            return strings.template(text, context)
        case Label(text, str(plural)):
            return strings.plural_forms(text, plural)
        case dict():
            return {
                ",".join(key) if isinstance(key, tuple) else key: translated(each, strings)
                for key, each in value.items()
            }
    return value
