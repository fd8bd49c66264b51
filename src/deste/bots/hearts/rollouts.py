"""Try each option on the same sampled deals, with the policy playing on for all four seats."""

from deste.bots.compiled import Doubles, Floats, Ints, Stream, compiled, count, lowest
from deste.bots.hearts.dealer import Dealer, sample_deal
from deste.bots.hearts.policy import Scratch, foresee, score_cards
from deste.bots.hearts.simulator import (
    ALL_PICKS,
    PICKS,
    PLAYS,
    TURN,
    act,
    copy_state,
    decided,
    distinct,
    margin,
    points,
)

# The columns of an outcome: the margin as foreseen and weighed by `stakes`, the mover's own margin once this trick
# is taken, and the four seats' points where the play stopped.
MARGIN, BANKED, POINTS = 0, 1, 2
OUTCOME_SIZE = 6
EXACT_FROM = 40  # From this many cards played, playing to the end costs no more than asking the critic.
CARDS_A_RUN = 3  # Dealing costs about one run of the policy for this many cards in play.
PASS_WORK = 2  # A pick for the pass has more cards to score.


@compiled
def play_best(policy: Floats, state: Ints, scratch: Scratch) -> int:
    """Make the policy's move. Returns how often the network ran, which is the unit of work."""
    cards = distinct(state)
    choice = count(cards) > 1
    act(state, score_cards(policy, state, cards, scratch) if choice else lowest(cards))
    return 1 if choice else 0


@compiled
def _play_until(policy: Floats, state: Ints, plays: int, scratch: Scratch) -> int:
    work = 0
    while state[PLAYS] < plays and not decided(state):
        work += play_best(policy, state, scratch)
    return work


@compiled
def try_options(
    policy: Floats,
    critic: Floats,
    company: Floats,
    known: Ints,
    dealer: Dealer,
    options: Ints,
    stakes: Doubles,
    tricks: int,
    finish: bool,
    stream: Stream,
    states: Ints,
    scratch: Scratch,
    outcomes: Doubles,
) -> int:
    """Fill `outcomes[deal, option]`, and return the work done. An option is a set of cards: one, or a pass.

    The margin is the mean of the critic's forecasts after each of the next `tricks` tricks, which is far steadier
    than a final score. With `finish` the hand is then played to its end for the points.
    """
    world, state, seat, work = states[0], states[1], known[TURN], 0
    for deal in range(len(outcomes)):
        sample_deal(company, known, dealer, stream, world)
        work += (52 - known[PLAYS]) // CARDS_A_RUN
        if world[PICKS] < ALL_PICKS:
            world[TURN] = (seat + 1) & 3
            for _ in range(ALL_PICKS - 3):
                work += PASS_WORK * play_best(policy, world, scratch)
        for index in range(len(options)):
            outcome, cards, end = outcomes[deal, index], options[index], (world[PLAYS] | 3) + 1
            copy_state(world, state)
            while cards:
                act(state, lowest(cards))
                cards &= cards - 1
            work += 1 + _play_until(policy, state, end, scratch)
            outcome[BANKED], outcome[MARGIN] = margin(state, seat), 0
            for _ in range(tricks):
                end += 4
                work += _play_until(policy, state, end if end < EXACT_FROM else 52, scratch)
                work += not decided(state)
                outcome[MARGIN] += foresee(critic, state, stakes, scratch) / tricks
            if finish:
                work += _play_until(policy, state, 52, scratch)
            for other in range(4):
                outcome[POINTS + other] = points(state, other)
    return work
