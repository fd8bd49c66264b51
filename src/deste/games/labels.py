"""English words in a game's descriptor. The pages translate them, and scripts/catalogues.py finds each `Label(...)`."""

from typing import NamedTuple


class Label(NamedTuple):
    text: str
    #: For words that count something: the form for any `{n}` but 1.
    plural: str | None = None
    #: Tells apart equal English words that translate differently.
    context: str | None = None
