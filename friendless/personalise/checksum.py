"""Checksums for stored bytes, which reveal damage and a wrong key."""

from hashlib import blake2b

CHECKSUM_SIZE = 8


def checksum(payload: bytes, key: bytes) -> bytes:
    """Hash the payload with keyed BLAKE2b."""
    return blake2b(payload, digest_size=CHECKSUM_SIZE, key=key).digest()


def with_checksum(payload: bytes, key: bytes) -> bytes:
    """Put the payload's checksum in front of it."""
    return checksum(payload, key) + payload


def verified_payload(stored: bytes, key: bytes) -> bytes:
    """Undo ``with_checksum``. Raises ``ValueError`` if the checksum does not match."""
    payload = bytes(stored[CHECKSUM_SIZE:])
    if stored[:CHECKSUM_SIZE] != checksum(payload, key):
        raise ValueError("the stored bytes are damaged, or belong to another model")
    return payload
