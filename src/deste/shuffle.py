"""The committed shuffle. docs/records.md specifies it; records depend on every byte, so it never changes."""

import hashlib
import secrets
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from deste.cards import CARDS, Cards

VERSION_TAG = b"deste-shuffle-1"
SECRET_BYTES = 32
#: A match's own decks count from 1.
SEAT_DRAW_DECK = 0


class Shuffle(NamedTuple):
    secret: bytes
    entropy: tuple[str, ...] = ()

    @classmethod
    def unpredictable(cls) -> "Shuffle":
        return cls(secrets.token_bytes(SECRET_BYTES))

    @classmethod
    def from_seed(cls, seed: int | str) -> "Shuffle":
        return cls(hashlib.sha256(f"deste-seed-{seed}".encode(errors="surrogatepass")).digest())

    @property
    def commitment(self) -> str:
        return hashlib.sha256(self.secret).hexdigest()

    def deck(self, number: int) -> Cards:
        """Fisher–Yates, rejecting the bytes that would favour low positions."""
        cards = list(CARDS)
        size = 52
        for byte in self._stream(number):
            if byte < 256 - 256 % size:
                other = byte % size
                size -= 1
                cards[size], cards[other] = cards[other], cards[size]
                if size == 1:
                    break
        return tuple(cards)

    def _stream(self, number: int) -> Iterator[int]:
        parts = [VERSION_TAG, self.secret, len(self.entropy).to_bytes(4)]
        for text in self.entropy:
            encoded = text.encode()
            parts += len(encoded).to_bytes(4), encoded
        prefix = b"".join(parts) + number.to_bytes(4)
        for block in count():
            yield from hashlib.sha256(prefix + block.to_bytes(4)).digest()
