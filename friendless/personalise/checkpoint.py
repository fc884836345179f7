"""Where the sampler stopped, so that the next training can carry on from there.

The draws bear a trace of everyone they were learned from. So a checkpoint opens only while all of those people are
still there, with nothing erased; otherwise training starts again from the log alone.
"""

import io
import json
from collections.abc import Mapping
from dataclasses import fields
from hashlib import blake2b
from typing import NamedTuple

import numpy as np

from friendless.personalise.checksum import CHECKSUM_SIZE, verified_payload, with_checksum
from friendless.personalise.parameters import Parameters

_FORMAT = "friendless checkpoint 1"
_FIELDS = [field.name for field in fields(Parameters)]

Roster = Mapping[int, float]  # by member, when their present log began


class Checkpoint(NamedTuple):
    draws: list[Parameters]  # one for each chain
    trainings: int


def store(checkpoint: Checkpoint, roster: Roster, basis: str) -> bytes:
    """Encode a checkpoint. ``basis`` names whatever else must be the same for it to be used again."""
    newest = max(roster.values())
    payload = io.BytesIO()
    payload.write(json.dumps([newest, checkpoint.trainings, len(checkpoint.draws)]).encode() + b"\n")
    for draw in checkpoint.draws:
        for name in _FIELDS:
            np.save(payload, getattr(draw, name))
    return with_checksum(payload.getvalue(), _key(roster, newest, basis))


def resume(stored: bytes, roster: Roster, basis: str) -> Checkpoint:
    """Decode a checkpoint, or return an empty one if it is damaged or may no longer be used."""
    try:
        newest, trainings, n_chains = json.loads(stored[CHECKSUM_SIZE:].partition(b"\n")[0])
        payload = io.BytesIO(verified_payload(stored, _key(roster, newest, basis)))
    except (ValueError, TypeError):
        return Checkpoint([], 0)
    payload.readline()
    draws = [Parameters(*(np.load(payload)[()] for _ in _FIELDS)) for _ in range(n_chains)]
    return Checkpoint(draws, trainings)


def _key(roster: Roster, newest: float, basis: str) -> bytes:
    earlier = sorted(entry for entry in roster.items() if entry[1] <= newest)
    return blake2b(json.dumps([_FORMAT, basis, earlier]).encode()).digest()
