"""Identifiers and secrets."""

import hashlib
import re
import secrets

# No look-alike letters, since people read links aloud. Twelve of these are 69 bits, too many to guess.
_ALPHABET = "abcdefghijkmnpqrstuvwxyzABCDEFGHJKLMNPQRSTUVWXYZ23456789"
_LENGTH = 12
ID_PATTERN = f"[0-9A-Za-z]{{{_LENGTH}}}"
is_id = re.compile(ID_PATTERN).fullmatch


def new_id() -> str:
    number = secrets.randbelow(len(_ALPHABET) ** _LENGTH)
    letters = []
    for _ in range(_LENGTH):
        number, index = divmod(number, len(_ALPHABET))
        letters.append(_ALPHABET[index])
    return "".join(letters)


def new_token() -> str:
    return secrets.token_urlsafe(32)


def token_hash(token: str) -> str:
    """Tokens are random, so a fast hash is enough."""
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
