"""The part of a model that everyone shares."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from friendless.personalise.choice import Estimate
from friendless.personalise.sealing import SEAL_SIZE, seal, unseal
from friendless.personalise.showings import Floats

FORMAT = b"friendless crowd 0"


@dataclass(frozen=True, eq=False)
class Crowd:
    elements: tuple[str, ...]
    weights: Floats

    def to_bytes(self) -> bytes:
        return seal(json.dumps([self.elements, self.weights.tolist()]).encode(), FORMAT)

    @classmethod
    def from_bytes(cls, stored: bytes) -> "Crowd":
        elements, weights = json.loads(unseal(stored, FORMAT))
        return cls(tuple(elements), np.array(weights))

    @cached_property
    def fingerprint(self) -> bytes:
        return self.to_bytes()[:SEAL_SIZE]

    def estimate(self, elements: Sequence[str], taste: bytes | None, features: Floats) -> Estimate:
        if taste is None:
            mean = self.weights[:, 0] + self.weights[:, 1:] @ features
            hope = mean + 0.1
        else:
            mean, hope = np.frombuffer(unseal(taste, self.fingerprint), "<f4").reshape(2, -1)
        known = {name: column for column, name in enumerate(self.elements)}
        return Estimate(
            {name: float(mean[known.get(name, -1)]) for name in elements},
            {name: float(hope[known.get(name, -1)]) for name in elements},
        )
