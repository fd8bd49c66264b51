"""JSON, as the server writes it."""

from msgspec.json import Encoder

#: A card is a subclass of `str`, which the encoder leaves to its hook. The hook refuses anything else.
encode = Encoder(enc_hook=str.__str__).encode


def to_json(value: object) -> str:
    return encode(value).decode()
