"""Makes a game's stock of puzzles from bots' play. The new puzzles replace the stored ones of the same themes."""

import argparse
import json
import time
from collections import Counter
from collections.abc import Iterator
from itertools import count, islice
from random import Random

from deste import Match, bot
from deste.bots import puzzles
from deste.bots.games import GAME_BOTS
from deste.bots.puzzle_stock import StockPuzzle, stock, stock_file
from deste.bots.review import parsed
from deste.games import GAMES
from deste.games.actions import Action
from deste.games.base import Json, View, has_choice

PLAYERS = ("normal", "normal", "easy")
MOST_A_HAND = 3
#: No one theme at one difficulty takes more than this share of a whole stock, or the commonest would fill it.
LARGEST_SHARE = 0.11


def positions(game: str, rules: Json, seed: int) -> list[tuple[View, Action, str]]:
    """Each choice of one hand, with the action taken and the actions before it, in a random order."""
    match, chance = Match(game, rules, seed), Random(seed)
    players = [bot(chance.choice(PLAYERS), seed) for _ in match.scores]
    found, actions = [], list[str]()
    while not match.over:
        seat = match.to_act[0]
        view = match.view(seat)
        action = players[seat].choose(view)
        if has_choice(view):
            found.append((view, parsed(view, action), ",".join(actions)))
        actions.append(action)
        match.act(seat, action)
    return chance.sample(found, len(found))


def find(game: str, given: Json, theme: str | None, most_alike: float, tally: Counter[str]) -> Iterator[StockPuzzle]:
    bots, defaults = GAME_BOTS[game], GAMES[game].parse_rules(None).to_dict()
    alike: Counter[tuple[str, int]] = Counter()
    for seed in count():
        whole = bots.single_hand(defaults | {"target": 0} | given, seed)
        rules = {key: value for key, value in whole.items() if value != defaults.get(key)}
        before = alike.total()
        for view, played, actions in positions(game, rules, seed):
            if alike.total() - before == MOST_A_HAND:
                break
            tally["screened"] += 1
            solution = puzzles.screen(view, played)
            if solution is None or len(solution.answers) > 1 or not (reason := puzzles.reason_for(view, solution)):
                continue
            kind = (str(bots.coaching.theme_of(reason["code"])), solution.difficulty)
            if alike[kind] >= most_alike or theme not in (None, kind[0]):
                continue
            tally["searched again"] += 1
            if verified := puzzles.verify(view, played, solution):
                alike[kind] += 1
                del reason["text"]
                answers, losses, tempting, _ = verified
                yield StockPuzzle(*kind, rules, seed, actions, answers, losses, tempting, reason)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", choices=GAME_BOTS)
    parser.add_argument("--count", type=int, default=520)
    parser.add_argument("--rules", type=json.loads, default={}, help="as JSON")
    parser.add_argument("--theme", help="make puzzles of this theme alone")
    options = parser.parse_args()
    tally: Counter[str] = Counter()
    most_alike = options.count * (0.5 if options.theme else LARGEST_SHARE)
    made = []
    for puzzle in islice(find(options.game, options.rules, options.theme, most_alike, tally), options.count):
        made.append(puzzle)
        if len(made) % 20 == 0:
            print(f"{len(made)} kept of {dict(tally)} in {time.process_time():.0f} s of CPU", flush=True)
    path, themes = stock_file(options.game), {puzzle.theme for puzzle in made}
    kept = [puzzle for puzzle in stock(options.game) if puzzle.theme not in themes] if path.exists() else []
    in_order = sorted(kept + made, key=lambda puzzle: (puzzle.theme, puzzle.difficulty))
    path.write_text("".join(json.dumps(puzzle, separators=(",", ":")) + "\n" for puzzle in in_order), encoding="utf-8")
    print(sorted(Counter((puzzle.theme, puzzle.difficulty) for puzzle in in_order).items()))


if __name__ == "__main__":
    main()
