"""The words of each reason at Hearts, by theme."""

from deste.bots.reasons import Theme
from deste.games.labels import Label

_PASSING = {
    "pass_high_spade": Label("You have fewer than four low spades to guard {card}, so it is better passed."),
    "keep_low_spades": Label("{played} is below the queen of spades, so it protects you when spades are led. Keep it."),
    "pass_empties_suit": Label(
        "The pass with {card} gives away all that you hold of its suit. Unless you are passed more, you can discard "
        "when that suit is led."
    ),
    "pass_high_card": Label("{card} is at least four ranks above {played}, and it is high cards that take tricks."),
    "pass_queen_risk": Label(
        "If you pass {played}, you take the queen of spades in {played_percent} of the likely deals; "
        "if you pass {card}, in {card_percent}."
    ),
    "pass_hearts_taken": Label(
        "If you pass {played}, you take {played_average} hearts on average over the likely deals; "
        "if you pass {card}, {card_average}."
    ),
}
_QUEEN = {
    "unload_queen": Label("{card} cannot win this trick, so this is a chance to give its 13 points away."),
    "queen_comes_back": Label("Nobody can beat {played} in this trick, so you take it back yourself."),
    "own_queen": Label("Nothing on the table beats {played}, so its 13 points may come back to you."),
    "queen_still_out": Label("The queen of spades is in another hand, and may fall under {played}."),
    "discard_high_spade": Label(
        "The queen of spades is in another hand and could fall under {card} later. This is a chance to get rid of it."
    ),
    "draw_queen": Label("Leading {card} cannot win you the queen of spades, and it helps to force her out."),
    "keep_guard": Label("{played} is a low spade, which you need so that you are not forced to play {guarded}."),
    "queen_risk": Label(
        "After {played} you take the queen of spades in {played_percent} of the likely deals; "
        "after {card}, in {card_percent}."
    ),
}
_DUCKING = {
    "could_duck": Label("{card} is sure to lose this trick, and leaves its points to someone else."),
    "void_behind": Label(
        "A player still to come has run out of the suit of {played}, and may throw a penalty card on it."
    ),
    "safe_lead": Label("The others hold only higher cards in the suit of {card}, so it cannot win the trick."),
    "unbeatable_lead": Label(
        "Nobody else holds a higher card in the suit of {played}, so it takes the trick and whatever is thrown on it."
    ),
    "trick_risk": Label(
        "{played} wins this trick with a penalty card in it in {played_percent} of the likely deals; "
        "{card}, in {card_percent}."
    ),
    "hearts_taken": Label(
        "After {played} you take {played_average} hearts in this hand, on average over the likely deals; "
        "after {card}, {card_average}."
    ),
}
_SHEDDING = {
    "duck_higher": Label("{card} loses this trick just as {played} does, and gets rid of a higher card."),
    "free_trick": Label(
        "You play last and the trick has no penalty card, so it is a free chance to get rid of {card}."
    ),
    "first_trick_high": Label(
        "The first trick hardly ever has a penalty card, so it is the time to get rid of {card}."
    ),
    "discard_higher": Label(
        "The others hold fewer cards above {card} than above {played}, so {card} is the more dangerous one to keep."
    ),
    "discard_empties_suit": Label("{card} is your last card of its suit, so you can discard when that suit is led."),
}
_MOON = {
    "ends_moon": Label(
        "One opponent has every penalty card taken so far. With {card}, this trick gives one to someone else, "
        "which stops the moon."
    ),
    "stop_moon": Label(
        "One opponent has every penalty card taken so far and may shoot the moon, so {card} is safer than {played}."
    ),
    "shoot_moon": Label(
        "You have every penalty card taken so far, and {card} is sure to win this trick too, "
        "which keeps your moon alive."
    ),
    "moon_risk": Label(
        "With {played}, an opponent shoots the moon in {played_percent} of the likely deals; "
        "with {card}, in {card_percent}."
    ),
    "moon_chance": Label(
        "With {card}, you shoot the moon in {card_percent} of the likely deals; with {played}, in {played_percent}."
    ),
    "take_jack": Label("{card} is sure to win this trick, and the jack of diamonds with it."),
    "jack_chance": Label(
        "With {card}, you take the jack of diamonds in {card_percent} of the likely deals; "
        "with {played}, in {played_percent}."
    ),
}

THEMES = {
    "passing": Theme(Label("Choosing the pass"), _PASSING),
    "queen": Theme(Label("The queen of spades"), _QUEEN),
    "ducking": Theme(Label("Staying out of costly tricks"), _DUCKING),
    "shedding": Theme(Label("Getting rid of dangerous cards"), _SHEDDING),
    "moon": Theme(Label("The moon and other prizes"), _MOON),
}
