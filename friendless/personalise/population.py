"""The part of a model that everyone shares, and the stored form of it and of a taste."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from friendless.personalise.categorical import softmax
from friendless.personalise.checksum import CHECKSUM_SIZE, verified_payload, with_checksum
from friendless.personalise.choice import Estimate, optimism
from friendless.personalise.parameters import Parameters
from friendless.personalise.showings import Floats

FORMAT = b"friendless crowd 1"  # the key of every stored model's checksum: another would make them unreadable
STORED = np.dtype("<f4")
FEATURE_LIMIT = 4.0


def centred(features: Floats, usual: Floats) -> Floats:
    """Subtract the usual features, and clip so that one wild value cannot steer the model."""
    if features.shape[-1:] != usual.shape or not np.isfinite(features).all():
        raise ValueError(f"each member needs {len(usual)} finite features")
    return np.clip(features - usual, -FEATURE_LIMIT, FEATURE_LIMIT)


@dataclass(frozen=True, eq=False)
class PopulationModel:
    """What all members share, which is enough to predict a newcomer. It holds no member's id or row.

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
        """Summarise the sampler's draws."""
        origin = np.zeros((len(usual_features), 1))
        type_weights, type_utilities, variances = [], [], []
        for draw in draws:
            intercepts = draw.type_log_odds(origin)
            type_weights.append(np.hstack([intercepts, draw.centres / draw.feature_variance]))
            type_utilities.append(draw.popularity + draw.profiles.T)
            variances.append((draw.loadings**2).sum(axis=1) + draw.quirk_variance)
        return cls(
            elements=tuple(elements),
            usual_features=_rounded(usual_features),
            type_weights=_rounded(np.stack(type_weights, axis=1)),
            type_utilities=_rounded(np.stack(type_utilities, axis=1)),
            slopes=_rounded(np.mean([draw.slopes for draw in draws], axis=0)),
            variance=_rounded(np.mean(variances, axis=0)),
            novelty=_rounded(novelty),
        )

    def to_bytes(self) -> bytes:
        """Encode as a checksum, a line of JSON with the names and shapes, and the arrays in the fields' order."""
        arrays = [self.usual_features, self.type_weights, self.type_utilities, self.slopes, self.variance, self.novelty]
        shapes = [array.shape for array in arrays]
        header = json.dumps([self.elements, shapes]).encode()
        body = b"".join(array.astype(STORED).tobytes() for array in arrays)
        return with_checksum(header + b"\n" + body, FORMAT)

    @classmethod
    def from_bytes(cls, stored: bytes) -> "PopulationModel":
        """Decode what ``to_bytes`` made. Raises ``ValueError`` for bytes that are damaged or of another version."""
        header, _, body = verified_payload(stored, FORMAT).partition(b"\n")
        elements, shapes = json.loads(header)
        numbers = np.frombuffer(body, STORED).astype(np.float64)
        ends = np.cumsum([np.prod(shape) for shape in shapes])
        parts = np.split(numbers, ends[:-1])
        arrays = [part.reshape(shape) for part, shape in zip(parts, shapes, strict=True)]
        return cls(tuple(elements), *arrays)

    @cached_property
    def _checksum(self) -> bytes:
        return self.to_bytes()[:CHECKSUM_SIZE]

    def pack_taste(self, mean: Floats, ucb: Floats) -> bytes:
        """Encode one member's estimates, as bytes that only this model will accept."""
        return with_checksum(np.array([mean, ucb], STORED).tobytes(), self._checksum)

    def _unpack_taste(self, taste: bytes) -> Floats:
        payload = verified_payload(taste, self._checksum)
        return np.frombuffer(payload, STORED).astype(np.float64).reshape(2, -1)

    def estimate(self, elements: Sequence[str], taste: bytes | None, features: Floats) -> Estimate:
        """Estimate how much a member likes ``elements``. With no taste, they are judged by ``features``.

        Raises ``ValueError`` for a taste that is damaged or comes from another training.
        """
        if taste is None:
            mean, ucb = self._newcomer(centred(features, self.usual_features)).tolist()
        else:
            mean, ucb = self._unpack_taste(taste).tolist()
        places = {name: place for place, name in enumerate(self.elements)}
        never_seen = len(self.elements)
        return Estimate(
            mean={name: mean[places.get(name, never_seen)] for name in elements},
            ucb={name: ucb[places.get(name, never_seen)] for name in elements},
        )

    def _newcomer(self, features: Floats) -> Floats:
        """Predict a row of means and a row of UCBs from features alone."""
        probabilities = softmax(self.type_weights @ np.append(1, features))  # types x draws
        probabilities /= probabilities.sum()
        typical = np.tensordot(probabilities, self.type_utilities)
        between_types = np.tensordot(probabilities, (self.type_utilities - typical) ** 2)
        sd = np.sqrt(between_types + self.variance)
        mean = typical + self.slopes @ features
        ucb = mean + optimism(sd, showings=0) + self.novelty
        return np.array([mean, ucb])


def _rounded(array: Floats) -> Floats:
    """Round to the stored precision, so that a model answers the same before and after it is stored."""
    return array.astype(STORED, order="C").astype(np.float64)
