"""The words of each reason at Pişti, by theme."""

from deste.bots.reasons import Theme
from deste.games.labels import Label

_CAPTURING = {
    "missed_pisti": Label("{card} matches the only card on the table, which makes a pişti."),
    "missed_capture": Label("{card} takes the pile, and {played} does not."),
    "capture_scores": Label("{card} takes the pile too, and is worth more points than {played}."),
    "pisti_chance": Label(
        "Before the cards now in hand run out, your side makes a pişti in {card_percent} of the likely deals "
        "after {card}; after {played}, in {played_percent}."
    ),
    "capture_chance": Label(
        "Your side makes the next capture with the cards now in hand in {card_percent} of the likely deals "
        "after {card}; after {played}, in {played_percent}."
    ),
}
_JACKS = {
    "jack_not_needed": Label("{card} takes the pile too, and saves {played} for later."),
    "jack_for_last": Label(
        "The deck is used up, and the last capture also takes whatever is left at the end, "
        "so {played} is worth keeping."
    ),
    "jack_too_early": Label("No card that you have seen in the pile scores, so {played} can wait for a better pile."),
    "jack_dropped": Label("The table is empty, so {played} takes nothing and the jack is wasted."),
    "last_capture": Label(
        "Your side makes the last capture of the hand in {card_percent} of the likely deals after {card}; "
        "after {played}, in {played_percent}."
    ),
}
_COUNTING = {
    "rank_gone": Label("No unseen card has the rank of {card}, so nobody else can match it for a pişti."),
    "fewer_out": Label(
        "{card} is harder to match. Unseen cards of the same rank: {card_out} for {card}, {played_out} for {played}."
    ),
    "keep_safe_card": Label("No unseen card has the rank of {played}, so it is worth keeping for an empty table."),
}
_READING = {
    "rank_declined": Label(
        "Since the last cards were dealt, the next player has let the rank of {card} go by, "
        "and so probably cannot match it."
    ),
    "pisti_risk": Label(
        "Before the cards now in hand run out, an opponent makes a pişti in {played_percent} of the likely deals "
        "after {played}; after {card}, in {card_percent}."
    ),
    "capture_risk": Label(
        "An opponent makes the next capture with the cards now in hand in {played_percent} of the likely deals "
        "after {played}; after {card}, in {card_percent}."
    ),
    "lone_card_chance": Label(
        "Your side starts the next round of cards facing a lone card, open to a pişti, in {card_percent} "
        "of the likely deals after {card}; after {played}, in {played_percent}."
    ),
    "pile_left_chance": Label(
        "Your side plays first with the next round of cards. The pile that it can then take has {card_average} cards "
        "on average after {card}; after {played}, {played_average}."
    ),
    "pile_left_risk": Label(
        "An opponent plays first with the next round of cards. The pile that they can then take has "
        "{played_average} cards on average after {played}; after {card}, {card_average}."
    ),
    "lone_card_risk": Label(
        "An opponent starts the next round of cards facing a lone card, open to a pişti, in {played_percent} "
        "of the likely deals after {played}; after {card}, in {card_percent}."
    ),
}
_POINTS = {
    "gave_points": Label("{played} adds more points to the pile than {card}, and the next player may take them."),
    "points_won": Label(
        "With the cards now in hand, your side captures cards worth {card_average} points on average "
        "after {card}; after {played}, {played_average}."
    ),
    "points_lost": Label(
        "With the cards now in hand, your opponents capture cards worth {played_average} points on average "
        "after {played}; after {card}, {card_average}."
    ),
    "cards_won": Label(
        "With the cards now in hand, your side captures {card_average} cards on average after {card}; "
        "after {played}, {played_average}. The most cards score at the end."
    ),
}
_BLUFFS = {
    "true_claim": Label("Laid face down, {card} is still a pişti, and it scores double if it is challenged."),
    "bluff_chance": Label("Laid face down, {card} makes a pişti if it is believed. Face up, {played} makes none."),
    "bluff_risk": Label("{played} does not match, so if the claim is challenged the other side scores {points}."),
    "bluff_with_jack": Label("If the claim is challenged, {played} takes nothing and the jack is wasted."),
    "bluff_with_points": Label(
        "If the claim is believed you capture your own card, and {card} scores more than {played}."
    ),
    "bluff_exposes_points": Label(
        "If the claim is challenged your card stays on the pile, and {played} gives away more points than {card}."
    ),
    "claim_impossible": Label("No unseen card has the rank of {on}, so the claim must be false."),
    "claim_doubtful": Label(
        "Only {n} unseen card can match {on}, and catching a false claim scores you {points}.",
        "Only {n} unseen cards can match {on}, and catching a false claim scores you {points}.",
    ),
    "claim_likely": Label(
        "{n} unseen card can match {on}, and challenging a true claim doubles the pişti to {points}.",
        "{n} unseen cards can match {on}, and challenging a true claim doubles the pişti to {points}.",
    ),
}

THEMES = {
    "capturing": Theme(Label("Taking the pile"), _CAPTURING),
    "jacks": Theme(Label("When to play a jack"), _JACKS),
    "counting": Theme(Label("Counting the cards gone"), _COUNTING),
    "reading": Theme(Label("Reading the other hand"), _READING),
    "points": Theme(Label("Looking after the scoring cards"), _POINTS),
    "bluffs": Theme(Label("Bluffs and challenges"), _BLUFFS),
}
