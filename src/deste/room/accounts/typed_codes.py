"""Codes that people write down or read aloud: recovery codes and invitations."""

import secrets

from deste.room.accounts.names import name_key
from deste.runtime.ids import token_hash

# No look-alike letters. Sixteen of these are 79 bits.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"


def new_code() -> str:
    return "-".join("".join(secrets.choice(_ALPHABET) for _ in range(4)) for _ in range(4))


def code_hash(typed: str) -> str:
    """Case, spaces, dashes and a Cyrillic keyboard's twins of the letters make no difference."""
    return token_hash("".join(filter(str.isalnum, name_key(typed[:200]))))
