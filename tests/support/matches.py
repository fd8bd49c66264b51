"""Random rules and random play, for the tests that every game must pass."""

import random

from hypothesis import strategies as st

from deste import Match

POINTS = st.dictionaries(
    st.sampled_from(["ace", "jack", "two_of_clubs", "ten_of_diamonds", "most_cards", "mars_margin"]), st.integers(0, 20)
).map(lambda points: points | {"pisti": 10})


@st.composite
def _pisti_rules(draw):
    players = draw(st.integers(2, 4))
    return draw(POINTS) | {
        "players": players,
        "partners": players == 4 and draw(st.booleans()),
        "target": draw(st.sampled_from([0, 0, 1, 30])),
        "leader": draw(st.integers(0, players - 1)),
        "jack_pisti": draw(st.booleans()),
        "last_card_pisti": draw(st.booleans()),
        "hands": draw(st.sampled_from([0, 0, 1, 2])),
        "peek": draw(st.booleans()),
        "open_bottom": draw(st.booleans()),
        "bluff": draw(st.booleans()),
    }


_HEARTS_RULES = st.fixed_dictionaries(
    {},
    optional={
        "dealer": st.integers(0, 3),
        "passing": st.lists(st.sampled_from(["left", "right", "across", "none"]), min_size=1, max_size=3),
        "queen_breaks_hearts": st.booleans(),
        "jack_of_diamonds": st.booleans(),
        "moon": st.sampled_from(["add", "subtract"]),
        "hands": st.integers(0, 2),
    },
).flatmap(lambda rules: st.sampled_from([1, 30]).map(lambda target: rules | {"target": target}))

RULES = {"pisti": _pisti_rules(), "hearts": _HEARTS_RULES}
SEEDS = st.integers(0, 2**32)


def random_action(match, chance):
    seat = chance.choice(match.to_act)
    view = match.view(seat)
    if view.calls and (not view.legal or chance.random() < 0.5):
        return seat, chance.choice(view.calls)
    return seat, " ".join(chance.sample(view.legal, view.pick))


def played(game, rules=None, seed=0):
    match, chance = Match(game, rules, seed), random.Random(seed)
    while not match.over:
        match.act(*random_action(match, chance))
    return match
