"""DINOv2-small in PyTorch, for many photos at once. The package has the same in NumPy."""

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch.nn import functional as F

from seamcarve.retarget.subject.model.network import LAYERS, PATCH


def normalised(rgb):
    """N x 3 x H x W, from 0 to 1, as networks that learnt from ImageNet expect it."""
    mean, spread = torch.tensor([[0.485, 0.456, 0.406], [0.229, 0.224, 0.225]])[..., None, None]
    return (rgb - mean) / spread


def pair(weights, name):
    return weights[name + ".weight"], weights[name + ".bias"]


def norm(weights, name, tokens):
    return F.layer_norm(tokens, tokens.shape[-1:], *pair(weights, name), 1e-6)


def block(weights, number, tokens):
    """The tokens after a transformer block, and the attention that the first pays in each head."""
    at = f"encoder.layer.{number}."
    normed = norm(weights, at + "norm1", tokens)
    query, key, value = (
        F.linear(normed, *pair(weights, f"{at}attention.attention.{part}"))
        .unflatten(2, (-1, 64))
        .transpose(1, 2)
        for part in ("query", "key", "value")
    )
    looks = (query[:, :, :1] @ key.mT / 8).float().softmax(-1)[:, :, 0]
    mixed = F.scaled_dot_product_attention(query, key, value).transpose(1, 2).flatten(2)
    mixed = F.linear(mixed, *pair(weights, at + "attention.output.dense"))
    tokens = torch.addcmul(tokens, mixed, weights[at + "layer_scale1.lambda1"])
    hidden = F.linear(norm(weights, at + "norm2", tokens), *pair(weights, at + "mlp.fc1"))
    mixed = F.linear(F.gelu(hidden), *pair(weights, at + "mlp.fc2"))
    return torch.addcmul(tokens, mixed, weights[at + "layer_scale2.lambda1"]), looks


class Dino:
    def __init__(self):
        file = hf_hub_download("facebook/dinov2-small", "model.safetensors")
        self.weights = {name: each.bfloat16() for name, each in load_file(file).items()}

    @torch.no_grad()
    def __call__(self, rgb):
        """For each patch: its features after six layers and after nine, and the logarithm of how
        much the class token attends to it in every head."""
        weights = self.weights
        projection = pair(weights, "embeddings.patch_embeddings.projection")
        patches = F.conv2d(normalised(rgb).bfloat16(), *projection, PATCH)
        count, depth, rows, columns = patches.shape
        places = weights["embeddings.position_embeddings"]
        grid = places[:, 1:].mT.reshape(1, depth, 37, 37).float()
        patches += F.interpolate(grid, (rows, columns), mode="bicubic")
        first = weights["embeddings.cls_token"] + places[:, :1]
        tokens = torch.cat([first.expand(count, 1, depth), patches.flatten(2).mT], 1)
        features, attention = [], []
        for number in range(LAYERS):
            tokens, looks = block(weights, number, tokens)
            attention.append(looks[..., 1:])
            if number + 1 in (6, LAYERS):
                features.append(norm(weights, "layernorm", tokens[:, 1:]))
        looks = torch.cat(attention, 1).mT
        looks = torch.log(looks / looks.mean(1, keepdim=True) + 0.02).bfloat16()
        return [each.unflatten(1, (rows, columns)) for each in (*features, looks)]
