"""What the rest of Deste relies on in every game's descriptor."""

import pytest

from deste import InvalidInput, Match, bot
from deste.bots import LEVELS
from deste.bots.games import GAME_BOTS
from deste.games import GAMES
from deste.games.options import Switch, Whole

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@every_game
def test_a_form_offers_exactly_the_values_that_the_rules_take(game):
    for option in game.options + game.point_options:
        if isinstance(option, Whole):
            for value in (option.low, option.high):
                assert getattr(game.parse_rules({option.key: value}), option.key) == value
            for value in (option.low - 1, option.high + 1):
                with pytest.raises(InvalidInput, match=option.key):
                    game.parse_rules({option.key: value})
        elif isinstance(option, Switch):
            assert getattr(game.parse_rules(None), option.key) == option.off
            rules = dict([(option.key, option.on), *filter(None, [option.needs])])
            assert game.parse_rules(rules).to_dict()[option.key] == option.on


@every_game
def test_presets_differ_and_can_be_made_in_the_form(game):
    assert len({game.parse_rules(preset.rules) for preset in game.presets}) == len(game.presets)
    assert {key for preset in game.presets for key in preset.rules} <= {option.key for option in game.options}


def test_the_ratings_keep_their_stored_names():
    assert [pool for game in GAMES.values() for pool in game.pools] == ["pisti", "pisti_partners", "hearts"]


@every_game
@pytest.mark.parametrize(("typed", "stored"), [("q♠", "QS"), ("qs, 10h AH", "QS TH AH")])
def test_an_action_is_stored_as_text_that_gives_it_back(game, typed, stored):
    action = game.parse_action(typed)
    assert str(action) == stored
    assert game.parse_action(stored) == action


@pytest.mark.parametrize("level", LEVELS)
def test_a_game_without_bots_of_its_own_is_played_at_random(level, monkeypatch):
    monkeypatch.delitem(GAME_BOTS, "hearts")
    view = Match("hearts", seed=1).view(0)
    assert bot(level, 1).choose(view) == bot("random", 1).choose(view)
