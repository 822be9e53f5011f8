"""DINOv2 (Oquab and others, 2023), a vision transformer, in NumPy."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]

PATCH = 14  # pixels
# Of its twelve. The last three know more of what a thing is, and less of where it ends.
LAYERS, _MIDWAY = 9, 6
_HEAD = 64  # features
_MEAN, _SPREAD = np.float32(255) * np.array([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]], "f")


class Tokens(NamedTuple):
    """What the network makes of each patch of a picture."""

    midway: Floats  # rows x columns x 384
    features: Floats  # The same, after all the layers.
    attention: Floats  # How much the class token looks at it, in each head of each layer.


def is_needed(name: str) -> bool:
    """Whether the network uses the tensor of this name."""
    return not name.startswith("encoder.layer.") or int(name.split(".")[2]) < LAYERS


class Transformer:
    def __init__(self, weights: Mapping[str, Floats]) -> None:
        """`weights` are named as DINOv2's are in the transformers library."""
        self._weights = weights

    def block(self, number: int, tokens: Floats) -> Floats:
        """Run one on `tokens`, in place. Return the first token's attention in each head."""
        at = f"encoder.layer.{number}."
        mixed, looks = self._attend(self.normed(tokens, at + "norm1"), at + "attention.")
        mixed *= self._weights[at + "layer_scale1.lambda1"]
        tokens += mixed
        hidden = _gelu(self.linear(self.normed(tokens, at + "norm2"), at + "mlp.fc1"))
        mixed = self.linear(hidden, at + "mlp.fc2")
        mixed *= self._weights[at + "layer_scale2.lambda1"]
        tokens += mixed
        return looks

    def linear(self, tokens: Floats, name: str) -> Floats:
        matrix = self._weights[name + ".weight"]
        out: Floats = tokens @ matrix.reshape(len(matrix), -1).T
        out += self._weights[name + ".bias"]
        return out

    def normed(self, tokens: Floats, name: str) -> Floats:
        out: Floats = tokens - tokens.mean(axis=1, keepdims=True)
        out /= np.sqrt(np.vecdot(out, out) / out.shape[1] + 1e-6)[:, None]
        out *= self._weights[name + ".weight"]
        out += self._weights[name + ".bias"]
        return out

    def _attend(self, tokens: Floats, at: str) -> tuple[Floats, Floats]:
        """Self-attention's output, and the class token's attention in each head."""
        queries, keys, values = (
            self.linear(tokens, f"{at}attention.{part}").reshape(len(tokens), -1, _HEAD)
            for part in ("query", "key", "value")
        )
        queries *= _HEAD**-0.5
        mixed, looks = np.empty_like(values), np.empty(values.shape[:2], np.float32)
        for head in range(values.shape[1]):  # One at a time, so that its table stays in the cache.
            table = queries[:, head] @ keys[:, head].T
            table -= table.max(axis=1, keepdims=True)
            totals = np.exp(table, out=table).sum(axis=1, keepdims=True)
            mixed[:, head] = table @ values[:, head] / totals
            looks[:, head] = table[0] / totals[0]
        return self.linear(mixed.reshape(tokens.shape), at + "output.dense"), looks


class Network(Transformer):
    def __call__(self, rgb: NDArray[np.uint8]) -> Tokens:
        """The sides of `rgb` are multiples of PATCH."""
        rows, columns = (side // PATCH for side in rgb.shape[:2])
        tokens, features, attention = self._embedded(rgb, rows, columns), [], []
        for number in range(LAYERS):
            attention.append(self.block(number, tokens))
            if number + 1 in (_MIDWAY, LAYERS):
                features.append(self.normed(tokens, "layernorm"))
        results = *features, np.hstack(attention)
        return Tokens(*(each[1:].reshape(rows, columns, -1) for each in results))

    def _embedded(self, rgb: NDArray[np.uint8], rows: int, columns: int) -> Floats:
        """The class token, then a token for each patch."""
        pixels = ((rgb - _MEAN) / _SPREAD).reshape(rows, PATCH, columns, PATCH, 3)
        patches = pixels.transpose(0, 2, 4, 1, 3).reshape(rows * columns, -1)
        tokens = self.linear(patches, "embeddings.patch_embeddings.projection")
        places = self._weights["embeddings.position_embeddings"][0]
        side = round(len(places) ** 0.5)
        by_row = _bicubic(side, rows) @ places[1:].reshape(side, -1)
        tokens += (_bicubic(side, columns) @ by_row.reshape(rows, side, -1)).reshape(tokens.shape)
        first = self._weights["embeddings.cls_token"][0] + places[:1]
        return np.concatenate([first, tokens])


def _gelu(values: Floats) -> Floats:
    """In place, by the tanh formula, which is within 0.0005 of the exact one."""
    for first in range(0, len(values), 32):
        x = values[first : first + 32]
        x *= 0.5 + 0.5 * np.tanh(x * (0.7978846 + 0.03567741 * x * x))
    return values


def _bicubic(old: int, new: int) -> Floats:
    """The matrix that resamples `old` values to `new` as in training: Keys' cubic, at -0.75."""
    centres = (np.arange(new) + 0.5) * old / new - 0.5
    taps = np.floor(centres).astype(int)[:, None] + np.arange(-1, 3)
    t = np.abs(centres[:, None] - taps)
    shares = np.where(t < 1, (1.25 * t - 2.25) * t * t + 1, 3 - 0.75 * t * ((t - 5) * t + 8))
    matrix = np.zeros((new, old), np.float32)
    np.add.at(matrix, (np.arange(new)[:, None], taps.clip(0, old - 1)), shares)
    return matrix
