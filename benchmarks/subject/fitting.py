"""PyTorch's side of seamcarve's `Layers`, and the optimiser."""

import time

import torch
from torch import nn
from torch.nn import functional

from seamcarve.kernels.layout import LANES


class Network(nn.Module):
    """A module's `LAYERS`, with batch normalisations that `weights` folds away."""

    def __init__(self, design):
        super().__init__()
        self.design = design
        self.convolutions, self.norms = nn.ModuleDict(), nn.ModuleDict()
        for name, (side, stride, inputs, outputs) in design.LAYERS.shapes.items():
            self.convolutions[name] = nn.Conv2d(inputs, outputs, side, stride, int(side > 1))
            self.norms[name] = nn.Identity() if side == 1 else nn.BatchNorm2d(outputs)

    def layer(self, name, source, start=None):
        out = self.norms[name](self.convolutions[name](source))
        if start is not None and start.shape != out.shape:
            start = functional.interpolate(start, scale_factor=2)
            start = start[..., : out.shape[2], : out.shape[3]]
        out = out if start is None else out + start
        return out if name == "out" else out.relu_()

    def forward(self, *inputs):
        with torch.autocast("cpu", torch.bfloat16):
            return self.design.wired(self.layer, *inputs)[:, :4].float()

    def weights(self):
        parts = []
        for name, convolution in self.convolutions.items():
            if not isinstance(norm := self.norms[name], nn.Identity):
                convolution = nn.utils.fuse_conv_bn_eval(convolution, norm)
            taps = convolution.weight.permute(0, 2, 3, 1).flatten(1)
            both = torch.cat([taps, convolution.bias[:, None]], 1)
            parts.append(both.unflatten(0, (-1, LANES)).transpose(1, 2).flatten())
        return torch.cat(parts).detach().numpy().astype("<f2")


class Muon(torch.optim.Optimizer):
    """Momentum, made orthogonal by Newton and Schulz's iteration (Jordan et al., 2024)."""

    def __init__(self, parameters):
        super().__init__(parameters, {"lr": 0})

    @torch.no_grad()
    def step(self):
        (group,) = self.param_groups
        for weight in group["params"]:
            momentum = self.state[weight].setdefault("momentum", torch.zeros_like(weight))
            step = weight.grad.lerp(momentum.lerp_(weight.grad, 0.1), 0.9).flatten(1).bfloat16()
            step /= step.norm() + 1e-7
            for _ in range(5):
                gram = step @ step.T
                step = 3.4445 * step + (2.0315 * gram @ gram - 4.775 * gram) @ step
            weight.mul_(1 - group["lr"] * 0.1).sub_(step.view_as(weight), alpha=4 * group["lr"])


def fit(model, course, progress, rate):
    """Take a step for each share of the way in `progress`, and yield after every hundred."""
    wide = {each for each in model.parameters() if each.ndim == 4 and each.shape[2] > 1}
    rest = [each for each in model.parameters() if each not in wide]
    optimisers, recent = (Muon(list(wide)), torch.optim.AdamW(rest, fused=True)), 0
    for step, done in enumerate(progress, 1):
        error = course.error(model, done)
        model.zero_grad()
        error.backward()
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * min(1, step / 30, 1.5 * (1 - done))
            optimiser.step()
        recent += error.item() / 100
        if step % 100 == 0:
            print(f"{step} steps, {time.process_time():.0f} s: {recent:.3f}", flush=True)
            recent = 0
            yield
