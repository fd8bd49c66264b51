"""How many samples a second `deste.sample` makes, over the positions of whole hands."""

import time

import deste

HANDS, SAMPLES = 3, 100
MATCHES: tuple[tuple[str, dict[str, object]], ...] = (
    ("pisti", {}),
    ("pisti", {"players": 4, "partners": True, "bluff": True, "peek": True, "open_bottom": True}),
    ("hearts", {"target": 0}),
)


def samples_a_second(game: str, rules: dict[str, object]) -> float:
    views = []
    for seed in range(HANDS):
        match, bot = deste.Match(game, rules, seed), deste.bot("normal", seed)
        while not match.over:
            views.append(match.view(match.to_act[0]))
            match.act(match.to_act[0], bot.choose(views[-1]))
    started = time.process_time()
    for view in views:
        for seed in range(SAMPLES):
            deste.sample(view, seed)
    return len(views) * SAMPLES / (time.process_time() - started)


if __name__ == "__main__":
    for game, rules in MATCHES:
        print(f"{samples_a_second(game, rules):8,.0f} a second, {SAMPLES} from each view: {game} {rules}")
