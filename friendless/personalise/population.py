"""The part of a model that everyone shares, and the stored form of it and of a taste."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from friendless.personalise.checksum import SEAL_SIZE, seal, unseal
from friendless.personalise.choice import Estimate, optimism
from friendless.personalise.odds import normalise
from friendless.personalise.parameters import Parameters
from friendless.personalise.showings import Floats

FORMAT = b"friendless crowd 1"
STORED = np.dtype("<f4")
FEATURE_LIMIT = 4.0


def centred(features: Floats, usual: Floats) -> Floats:
    """Clipped, so that one wild value cannot steer the model."""
    if features.shape[-1:] != usual.shape or not np.isfinite(features).all():
        raise ValueError(f"each member needs {len(usual)} finite features")
    return np.clip(features - usual, -FEATURE_LIMIT, FEATURE_LIMIT)


@dataclass(frozen=True, eq=False)
class PopulationModel:
    """Enough to predict a newcomer. It holds no member's id or row.

    The element axis has one place more than ``elements``: the last stands for any never seen.
    """

    elements: tuple[str, ...]
    usual_features: Floats
    type_weights: Floats  # types x draws x (1 + features): log odds of each type
    type_utilities: Floats  # types x draws x elements
    slopes: Floats  # elements x features
    variance: Floats  # elements: within a type
    novelty: Floats  # elements

    @classmethod
    def of(
        cls, elements: Sequence[str], draws: list[Parameters], usual_features: Floats, novelty: Floats
    ) -> "PopulationModel":
        origin = np.zeros((len(usual_features), 1))
        arrays = (
            usual_features,
            np.stack([np.hstack([draw.type_log_odds(origin), draw.centres / draw.scatter]) for draw in draws], axis=1),
            np.stack([draw.popularity + draw.profiles.T for draw in draws], axis=1),
            np.mean([draw.slopes for draw in draws], axis=0),
            np.mean([(draw.loadings**2).sum(axis=1) + draw.quirk for draw in draws], axis=0),
            novelty,
        )
        # Rounded now, so that a crowd answers the same before and after it is stored.
        return cls(tuple(elements), *(array.astype(STORED, order="C").astype(np.float64) for array in arrays))

    def to_bytes(self) -> bytes:
        arrays = [getattr(self, field.name) for field in fields(self)[1:]]
        header = json.dumps([self.elements, [array.shape for array in arrays]]).encode()
        return seal(header + b"\n" + b"".join(array.astype(STORED).tobytes() for array in arrays), FORMAT)

    @classmethod
    def from_bytes(cls, stored: bytes) -> "PopulationModel":
        """Raises ``ValueError`` for bytes that are damaged or of another version."""
        header, _, body = unseal(stored, FORMAT).partition(b"\n")
        elements, shapes = json.loads(header)
        ends = np.cumsum([np.prod(shape) for shape in shapes])
        parts = np.split(np.frombuffer(body, STORED).astype(np.float64), ends[:-1])
        return cls(tuple(elements), *(part.reshape(shape) for part, shape in zip(parts, shapes, strict=True)))

    @cached_property
    def _fingerprint(self) -> bytes:
        return self.to_bytes()[:SEAL_SIZE]

    def pack_taste(self, mean: Floats, ucb: Floats) -> bytes:
        """One member's estimates, as bytes that only this crowd will accept."""
        return seal(np.array([mean, ucb], STORED).tobytes(), self._fingerprint)

    def estimate(self, elements: Sequence[str], taste: bytes | None, features: Floats) -> Estimate:
        """What a member is expected to make of ``elements``. With no taste, they are judged by ``features``.

        Raises ``ValueError`` for a taste that is damaged or comes from another training.
        """
        if taste is None:
            mean, ucb = self._newcomer(centred(features, self.usual_features)).tolist()
        else:
            mean, ucb = np.frombuffer(unseal(taste, self._fingerprint), STORED).reshape(2, -1).tolist()
        known = {name: place for place, name in enumerate(self.elements)}
        return Estimate(
            {name: mean[known.get(name, -1)] for name in elements},
            {name: ucb[known.get(name, -1)] for name in elements},
        )

    def _newcomer(self, features: Floats) -> Floats:
        odds = normalise(self.type_weights @ np.append(1, features))[0]
        odds /= odds.sum()
        typical = np.tensordot(odds, self.type_utilities)
        sd = np.sqrt(np.tensordot(odds, (self.type_utilities - typical) ** 2) + self.variance)
        mean = typical + self.slopes @ features
        return np.array([mean, mean + optimism(sd, 0) + self.novelty])
