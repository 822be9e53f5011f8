"""The built-in network in PyTorch. Its layers and their order are the package's."""

from torch import nn
from torch.nn import functional as F

from seamcarve.kernels.layout import WEIGHT_BITS
from seamcarve.retarget.subject.unet import STRIDES, forward
from training.data import fixed, save

DOWN, UP = (32, 48, 80, 128, 160), (16, 32, 80, 128, 160)  # channels at each level
BLOCKS = 0, 1, 2, 3, 2


class Network(nn.ModuleDict):
    def __init__(self):
        super().__init__({"out": nn.Conv2d(UP[0], 7, 1)})
        nn.init.constant_(self["out"].bias, -3)
        self._add("stem", 3, DOWN[0], 6)
        for n in range(1, len(DOWN)):
            self._add(f"halve{n}", DOWN[n - 1], DOWN[n], 3)
            for k in range(BLOCKS[n]):
                self._add(f"down{n}{k}", DOWN[n], DOWN[n], 3)
            self._add(f"lift{n}", UP[n], UP[n - 1], 1)
            self._add(f"join{n}", DOWN[n - 1], UP[n - 1], 1)
            self._add(f"up{n}", UP[n - 1], UP[n - 1], 3)

    def _add(self, name, inputs, outputs, side):
        convolution = nn.Conv2d(
            inputs, outputs, side, STRIDES.get(name, 1), int(side > 1), bias=False
        )
        self[name] = nn.Sequential(convolution, nn.BatchNorm2d(outputs))

    def forward(self, pixels):
        """Each layer's output by name, from standardised pixels. "out" has the log odds."""
        outputs = {}

        def layer(name, source, start=None):
            out = self[name](source)
            if start is not None:
                if start.shape != out.shape:
                    start = F.interpolate(start, scale_factor=2)[
                        ..., : out.shape[2], : out.shape[3]
                    ]
                out = out + start
            outputs[name] = out if name == "out" else F.relu(out)
            return outputs[name]

        forward(layer, pixels)
        return outputs

    def export(self, path):
        """Fold the norms into the convolutions, and store those in fixed point, inputs last."""
        arrays = {}
        for name, layer in self.eval().items():
            folded = layer if name == "out" else nn.utils.fuse_conv_bn_eval(*layer)
            for part, values in folded.named_parameters():
                values = values.movedim(min(values.ndim - 1, 1), -1) * 2**WEIGHT_BITS
                arrays[f"{name}.{part}"] = fixed(values, "<i4" if part == "bias" else "<i2")
        save(path, arrays)
        self.train()
