"""The loss and the optimiser that both networks are trained with."""

import torch
from torch.nn import functional as F

_ENTROPY, _DICE = torch.tensor([[2, 1.5, 5, 4, 4, 1.5, 4], [0.5, 0.4, 0.7, 0.5, 0.5, 0.2, 0.3]])


def losses(odds, wanted, weights=1):
    """For each map: cross-entropy, and the Dice loss that keeps rare maps from fading."""
    odds, cells = odds.float(), (0, 2, 3)
    entropy = F.binary_cross_entropy_with_logits(odds, wanted, reduction="none") * weights
    got = odds.sigmoid()
    overlap, total = 2 * got * wanted * weights, (got**2 + wanted**2) * weights
    dice = 1 - overlap.sum(cells) / (total.sum(cells) + 1)
    return _ENTROPY[: len(dice)] * entropy.mean(cells) + _DICE[: len(dice)] * dice


class Optimiser:
    """Muon (Jordan and others, 2024) for the `hidden` layers' matrices, and Adam for the rest."""

    def __init__(self, parameters, hidden, rate):
        self._momenta, self._rate = {each: torch.zeros_like(each) for each in hidden}, rate
        rest = [each for each in parameters if each not in self._momenta]
        self._adam = torch.optim.Adam(rest, betas=(0.9, 0.98), fused=True)

    def step(self, loss, done):
        """The rate rises at first, and falls to nothing as the share `done` comes to 1."""
        loss.backward()
        rate = self._rate * max(0, min(1, done / 0.01, (1 - done) / 0.8))
        self._adam.param_groups[0]["lr"] = rate
        self._adam.step()
        self._adam.zero_grad()
        with torch.no_grad():
            for matrix, momentum in self._momenta.items():
                momentum.lerp_(matrix.grad, 0.07)
                direction = _orthogonal(matrix.grad.lerp(momentum, 0.93))
                matrix.mul_(1 - 0.06 * rate).sub_(direction, alpha=rate)
                matrix.grad = None


def _orthogonal(gradient):
    """About the nearest matrix whose singular values are all alike, by Newton-Schulz steps."""
    x = gradient.flatten(1).bfloat16()
    tall = len(x) > x.shape[1]
    x = (x.T if tall else x) / (x.norm() + 1e-7)
    for _ in range(5):
        square = x @ x.T
        series = torch.addmm(square, square, square, beta=-4.775, alpha=2.0315)
        x = torch.addmm(x, series, x, beta=3.4445)
    return (x.T if tall else x).reshape(gradient.shape) * 0.2 * max(x.shape) ** 0.5
