"""The arena, as a function and as a command."""

import json
import subprocess
import sys
import sysconfig
from pathlib import Path
from statistics import fmean, stdev

import pytest
import typer
from typer.testing import CliRunner

import deste
from deste.bots import arena
from deste.cli.arena import arena as command

OWN_BOTS = """
import os, random

def function(view):
    print("thinking")
    return " ".join(random.sample(view.legal, view.pick))

class Stateful:
    def __init__(self):
        self.seat = None

    def choose(self, view):
        assert self.seat in (None, view.seat)
        self.seat = view.seat
        return function(view)

def factory():
    return Stateful()

def seeded(seed):
    assert isinstance(seed, int)
    return function

class Shared:
    def choose(self, view):
        return function(view)

instance = Shared()
number = 7

def raises(view):
    return 1 / 0

def exits(view):
    raise SystemExit

def dies(view):
    os._exit(1)

def cheats(view):
    return "AS" if "AS" not in view.hand else "AH"

def forgets(view):
    pass

def makes_nothing():
    pass
"""


@pytest.fixture
def own_bots(tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(OWN_BOTS)
    (tmp_path / "broken.py").write_text("import nothing_of_the_kind")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("mine", None)


def invoke(*arguments):
    app = typer.Typer()
    app.command()(command)
    return CliRunner().invoke(app, ["--workers", "1", "--deals", "4", *arguments])


@pytest.mark.parametrize(
    ("game", "rules"), [("pisti", {}), ("pisti", {"players": 3}), ("hearts", {}), ("hearts", {"target": 30})]
)
def test_luck_cancels_between_equal_bots(game, rules):
    report = arena.run(game, "easy", "easy", deals=5, rules=rules, workers=1)
    assert (report.margin, report.interval, report.win_rate) == (0, (0, 0), 0.5)
    assert report.hands > 10 if rules.get("target") else report.hands == 10


def lowest(view):
    return " ".join(view.legal[: view.pick])


def highest(view):
    return " ".join(view.legal[-view.pick :])


def test_the_figures_are_those_of_the_same_hands_played_directly(monkeypatch):
    monkeypatch.setitem(sys.modules, "fixed", sys.modules[__name__])
    margins = []
    for number, direction in enumerate(["left", "right", "across", "none"] * 3):
        for seats in ((lowest, highest) * 2, (highest, lowest) * 2):
            match = deste.Match("hearts", {"target": 0, "passing": [direction]}, seed=f"arena 5 {number}")
            while not match.over:
                seat = match.to_act[0]
                match.act(seat, seats[seat](match.view(seat)))
            margins.append(sum(n if bot is highest else -n for bot, n in zip(seats, match.scores, strict=True)) / 2)
    deals = [fmean(margins[at : at + 2]) for at in range(0, 24, 2)]
    report = arena.run("hearts", "fixed:lowest", "fixed:highest", deals=12, seed=5, workers=1)
    assert report.margin == pytest.approx(fmean(margins))
    assert report.interval[1] - report.margin == pytest.approx(2.201 * stdev(deals) / 12**0.5, rel=0.002)
    assert report.win_rate == fmean((margin > 0) + (margin == 0) / 2 for margin in margins)


def test_the_installed_command_finds_a_bot_in_the_current_folder_and_workers_change_nothing(own_bots):
    script = Path(sysconfig.get_path("scripts")) / "deste"
    arguments = ["arena", "pisti", "mine:function", "normal", "--deals", "40", "--json", "--workers", "2"]
    finished = subprocess.run([script, *arguments], capture_output=True, text=True, check=True)
    report, alone = json.loads(finished.stdout), arena.run("pisti", "mine:function", "normal", 40, workers=1)
    assert (report["margin"], report["win_rate"], report["hands"]) == (alone.margin, alone.win_rate, 80)
    assert report["interval"][1] < 0
    assert "40 of 40 deals" in finished.stderr


@pytest.mark.parametrize("name", ["function", "Stateful", "factory", "seeded", "instance"])
def test_every_shape_of_bot_plays(own_bots, name):
    result = invoke("hearts", f"mine:{name}", "easy", "--json")
    assert json.loads(result.stdout)["margin"] == arena.run("hearts", "mine:function", "easy", 4, workers=1).margin


def test_the_report_in_words():
    result = invoke("pisti", "normal", "random", "--rules", '{"players": 4, "partners": true}')
    report = arena.run("pisti", "normal", "random", 4, rules={"players": 4, "partners": True}, workers=1)
    assert f"{report.margin:+.2f} (95% interval {report.interval[0]:+.2f} to" in result.stdout
    assert f"{report.win_rate:.1%}" in result.stdout
    assert "needs two deals" in invoke("pisti", "normal", "random", "--deals", "1").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("poker easy easy", "There is no game 'poker'"),
        ("pisti easy hard", "There is no bot 'hard'"),
        ("pisti easy absent:bot", "No module named 'absent'"),
        ("pisti easy broken:bot", "'nothing_of_the_kind' (broken.py, line 1)"),
        ("pisti easy mine:absent", "has no attribute 'absent'"),
        ("pisti easy mine:number", "neither callable"),
        ("pisti easy mine:raises", "In deal 1, mine:raises raised ZeroDivisionError: division by zero (mine.py, line"),
        ("pisti mine:exits easy", "mine:exits raised SystemExit"),
        ("pisti mine:dies easy --workers 2", "A worker process died"),
        ("pisti mine:cheats easy --workers 2", "You do not hold that card."),
        ("pisti mine:forgets easy", "mine:forgets chose None from"),
        ("pisti mine:makes_nothing easy", "has no choose method"),
        ("pisti easy easy --deals 0", "deals must be 1 or more"),
        ("pisti easy easy --workers 0", "workers must be 1 or more"),
        ("pisti easy easy --rules {", "--rules is not JSON"),
        ("pisti easy easy --rules [1]", "keys with values"),
        ('pisti easy easy --rules {"partners":true}', "partners needs players to be 4"),
    ],
)
def test_a_failure_is_one_line_that_names_the_cause(own_bots, arguments, message):
    result = invoke(*arguments.split())
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr
    assert result.stderr.count("\n") == 1
