"""Stored bytes that notice damage, and notice being opened with the wrong key."""

from hashlib import blake2b

SEAL_SIZE = 8


def checksum(payload: bytes, key: bytes) -> bytes:
    return blake2b(payload, digest_size=SEAL_SIZE, key=key).digest()


def seal(payload: bytes, key: bytes) -> bytes:
    return checksum(payload, key) + payload


def unseal(sealed: bytes, key: bytes) -> bytes:
    payload = bytes(sealed[SEAL_SIZE:])
    if sealed[:SEAL_SIZE] != checksum(payload, key):
        raise ValueError("the stored bytes are damaged, or belong to another model")
    return payload
