"""The card art."""

import re
from xml.etree import ElementTree

from deste.cards import CARDS, RANKS
from scripts import draw_cards


def test_the_committed_images_are_what_the_script_draws():
    drawn = {"cards": draw_cards.sprite(), "card-back": draw_cards.back_image(), "felt": draw_cards.felt_image()}
    for name, image in drawn.items():
        assert (draw_cards.IMAGES / f"{name}.svg").read_text(encoding="utf-8") == image


def test_every_card_has_two_indices_and_its_own_pips():
    parts = {part.get("id"): part for part in ElementTree.fromstring(draw_cards.sprite()).iter()}
    for card in CARDS:
        used = [part.get("href") for part in parts[f"card-{card}"].iter()]
        pips = {"J": 0, "Q": 0, "K": 0, "A": 1}.get(card[0], RANKS.index(card[0]) + 2)
        assert used.count(f"#rank-{card[0]}") == 2
        assert used.count(f"#suit-{card[1]}") == 2 + pips
        assert re.fullmatch(r"M[-\d., A-Za-z]+", parts[f"rank-{card[0]}"][0].get("d"))
