"""JSON bytes and SHA-256 ids, for everything."""

import hashlib
import json

import msgspec

_ENCODER = msgspec.json.Encoder(order="deterministic")


def encode(value: object) -> bytes:
    """Compact UTF-8, with struct fields in declared order and dict keys sorted."""
    return _ENCODER.encode(value)


def encode_sorted_ascii(value: object) -> bytes:
    """Compact ASCII with every key sorted: the form of the knowledge layer's lines."""
    plain = msgspec.to_builtins(value)
    return json.dumps(plain, sort_keys=True, separators=(",", ":"), allow_nan=False).encode()


def digest(*parts: bytes | memoryview) -> str:
    """The SHA-256 of the parts laid end to end, in hex."""
    hasher = hashlib.sha256()
    for part in parts:
        hasher.update(part)
    return hasher.hexdigest()


def content_id(value: object) -> str:
    """The id of a value: the digest of its canonical bytes."""
    return digest(encode(value))
