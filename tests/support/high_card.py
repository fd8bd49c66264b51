"""A tiny third game. Each of two seats holds one card, and in turn says `keep` or `swap` for the next in the deck."""

from typing import NamedTuple

from deste.cards import Card
from deste.errors import InvalidInput
from deste.games.base import Result, check_turn, replaced
from deste.games.descriptor import Game, Preset
from deste.games.labels import Label
from deste.games.options import Whole, known_options


class Rules(NamedTuple):
    first: int = 0
    prize: int = 1
    players = 2
    sides = ((0,), (1,))
    pool = "high_card"

    def with_first(self, seat):
        return self._replace(first=seat)

    def to_dict(self):
        return self._asdict()


class View(NamedTuple):
    seat: int | None
    hand: tuple[Card, ...]
    calls: tuple[str, ...]
    scores: tuple[int, ...]
    game, legal, pick, hand_number, history = "high_card", (), 0, 1, ()

    def own_part(self):
        return {"hand": self.hand, "legal": [], "pick": 0, "calls": self.calls}

    def public_part(self):
        return {"scores": self.scores}

    def to_dict(self):
        return self.own_part() | self.public_part()


class State(NamedTuple):
    rules: Rules
    cards: tuple[Card, ...]
    to_act: tuple[int, ...]
    swaps: tuple[int, ...] = (0, 0)
    decks_used = 1

    @property
    def scores(self):
        winner = None if self.to_act else int(self.cards[1].number > self.cards[0].number)
        return tuple(self.rules.prize * (seat == winner) for seat in (0, 1))

    @property
    def result(self):
        return None if self.to_act else Result(list(self.scores), [self.scores.index(max(self.scores))], False)

    @property
    def feats(self):
        return tuple({"swaps": count} for count in self.swaps)

    def act(self, seat, action, decks):
        check_turn(seat, self.to_act)
        state = self._replace(to_act=(1 - seat,) if seat == self.rules.first else ())
        if action == "swap":
            cards = replaced(self.cards, seat, decks(1)[2 + seat])
            state = state._replace(cards=cards, swaps=replaced(self.swaps, seat, 1))
        return state, [{"type": action, "seat": seat}]

    def set_points(self, values):
        return self._replace(rules=self.rules._replace(**values))

    def view(self, seat):
        hand = () if seat is None else (self.cards[seat],)
        return View(seat, hand, ("keep", "swap") if seat in self.to_act else (), self.scores)

    def views(self, seats):
        return list(map(self.view, seats))


def parse_action(text):
    if text not in ("keep", "swap"):
        raise InvalidInput("unknown_call", "Say keep or swap.")
    return text


GAME = Game(
    name="high_card",
    title=Label("High card"),
    state_type=State,
    view_type=View,
    parse_rules=lambda options: Rules(**known_options(options, Rules._fields)),
    parse_action=parse_action,
    start=lambda rules, decks: (State(rules, decks(1)[:2], (rules.first,)), [{"type": "deal"}]),
    presets=(Preset("plain", Label("High card"), {}),),
    point_options=(Whole("prize", Label("The prize"), 1, 9),),
    counts={"swaps": Label("Swaps made")},
)

if __name__ == "__main__":
    from deste.cli import main
    from deste.games import GAMES

    GAMES[GAME.name] = GAME
    main()
