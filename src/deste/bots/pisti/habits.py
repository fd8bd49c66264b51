"""How often a player bluffs and challenges, judged from the claims of this hand.

Most of the weight starts on sound play, so it takes a run of claims or answers to move the expert far from it.
"""

from collections.abc import Iterator, Sequence

from deste.bots.pisti.equilibrium import Stakes, chance_to_hold
from deste.cards import JACK, Card
from deste.games.pisti import PistiView
from deste.games.pisti.actions import Answer
from deste.games.pisti.claims import Claim

#: Players who keep to one rate whatever the odds, and how common each is thought to be. The rest play soundly.
BLUFFERS = {0.0: 0.35, 0.35: 0.008, 0.97: 0.005}
CHALLENGERS = {0.02: 0.12, 0.97: 0.08}
#: Even a sound player does the unexpected this often.
SLIP = 0.01


def bluff_rate(view: PistiView, seat: int, sound: float) -> float:
    """The chance that the seat bluffs when it has no match, where a sound player's is `sound`."""
    stakes, odds = Stakes.of(view.rules), _prior(BLUFFERS)
    for holds, claim in _chances_to_bluff(view, seat):
        for at, rate in enumerate((min(max(stakes.bluff_rate(holds), SLIP), 1 - SLIP), *BLUFFERS)):
            if claim is None:
                odds[at] *= 1 - rate
            else:
                odds[at] *= rate if claim.answer == Answer.CHALLENGE else holds + (1 - holds) * rate
    return _mean(odds, (sound, *BLUFFERS))


def challenge_rate(view: PistiView, seat: int, sound: float) -> float:
    """The chance that the seat challenges, where a sound player's is `sound`."""
    usual, odds = Stakes.of(view.rules).challenge_rate, _prior(CHALLENGERS)
    for claim in view.claims:
        if claim.answer and (claim.seat + 1) % view.rules.players == seat:
            for at, rate in enumerate((usual, *CHALLENGERS)):
                odds[at] *= rate if claim.answer == Answer.CHALLENGE else 1 - rate
    return _mean(odds, (sound, *CHALLENGERS))


def _prior(fixed: dict[float, float]) -> list[float]:
    return [1 - sum(fixed.values()), *fixed.values()]


def _mean(odds: Sequence[float], rates: Sequence[float]) -> float:
    return sum(odd * rate for odd, rate in zip(odds, rates, strict=True)) / sum(odds)


def _chances_to_bluff(view: PistiView, seat: int) -> Iterator[tuple[float, Claim | None]]:
    """The seat's turns on a lone card, but for matches that were shown: the chance that it had one, and its claim."""
    claims = {claim.at: claim for claim in view.claims}
    seen: list[Card] = []
    top, pile_size, turns = None, 4, 0
    for at, (player, card) in enumerate(view.plays):
        claim = claims.get(at)
        if claim and not claim.answer:
            return
        matches = bool(card and top and card.rank == top.rank)
        if player == seat:
            if top and pile_size == 1 and not matches and (top.rank != JACK or view.rules.jack_pisti):
                out = 4 - sum(other.rank == top.rank for other in seen)
                yield chance_to_hold(52 - len(seen), out, 4 - turns % 4), claim
            turns += 1
        takes = claim.answer == Answer.BELIEVE if claim else bool(top and card and card.rank == JACK)
        if player is None:
            top = card
        else:
            top, pile_size = (None, 0) if matches or takes else (card, pile_size + 1)
        seen += [card] if card else []
