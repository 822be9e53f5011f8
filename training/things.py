"""Model-label the things in a photo: boxes by DETR, and a mask for each by SAM 2.1."""

import cv2
import numpy as np
import torch
from torch.nn import functional as F
from transformers import DetrForObjectDetection, Sam2Config, Sam2Model

from training import boxes, targets
from training.dino import normalised

_SAM = "facebook/sam2.1-hiera-tiny"
_SAM_SIDE = 448  # Under half its usual side, for speed, and a whole number of its windows.
_DETR_SIDE = 448


def _pixels(rgb):
    return normalised(torch.from_numpy(rgb).permute(2, 0, 1)[None] / 255)


class Things:
    def __init__(self):
        config = Sam2Config.from_pretrained(_SAM)
        config.vision_config.backbone_feature_sizes = [[_SAM_SIDE // n] * 2 for n in (4, 8, 16)]
        config.vision_config.backbone_config.image_size = [_SAM_SIDE] * 2
        config.prompt_encoder_config.image_size = _SAM_SIDE
        self.sam = Sam2Model.from_pretrained(_SAM, config=config, dtype=torch.bfloat16).eval()
        self.detr = DetrForObjectDetection.from_pretrained(
            "facebook/detr-resnet-50", dtype=torch.bfloat16
        ).eval()
        self.detr.to(memory_format=torch.channels_last)

    @torch.no_grad()
    def __call__(self, rgb):
        """Rows of box, score and kind, and a PNG at half size in which row n is numbered n + 1."""
        pixels = _pixels(rgb)
        things = self._boxes(pixels)
        numbers = np.zeros((rgb.shape[0] // 2, rgb.shape[1] // 2), np.uint8)
        if len(things):
            masks = F.interpolate(
                self._masks(pixels, things[:, :4]), numbers.shape, mode="bilinear"
            )
            ranks = torch.arange(1, len(things) + 1)[:, None, None]
            numbers = (ranks * (masks[0] > 0)).amax(0).byte().numpy()
        return {"things": things.numpy(), "instances": cv2.imencode(".png", numbers)[1].tobytes()}

    @torch.no_grad()
    def subjects(self, rgb, label):
        """A PNG at half size, of all that the boxes call subject."""
        mask, others = boxes.known_masks(label)
        if len(others):
            found = self._masks(_pixels(rgb), torch.from_numpy(others).float())
            found = F.interpolate(found, mask.shape, mode="bilinear")[0].numpy() > 0
            for box, each in zip(others, found, strict=True):
                mask |= each & targets.dilated(boxes.rectangle(box, mask.shape), 3)
        return {"subjects": cv2.imencode(".png", np.uint8(mask))[1].tobytes()}

    def _boxes(self, pixels):
        """The ten largest, largest first. A tie or a bag is part of its wearer."""
        shape = pixels.shape[2:]
        size = [max(1, round(side * _DETR_SIDE / max(shape) / 64)) * 64 for side in shape]
        found = self.detr(F.interpolate(pixels, size, mode="bicubic").bfloat16())
        score, kind = found.logits[0].float().softmax(-1)[:, :-1].max(-1)
        centre, extent = found.pred_boxes[0].float().split(2, -1)
        box = torch.cat([centre - extent / 2, centre + extent / 2], -1).clamp(0, 1)
        area = (score > 0.75) * extent.prod(-1) * ~torch.isin(kind, torch.tensor(targets.WORN))
        best = area.topk(10).indices
        return torch.column_stack([box, score, kind])[best[area[best] > 0.0004]]

    @torch.autocast("cpu", torch.bfloat16)
    def _masks(self, pixels, corners):
        square = F.interpolate(pixels, (_SAM_SIDE, _SAM_SIDE), mode="bilinear").bfloat16()
        found = self.sam(square, input_boxes=corners[None] * _SAM_SIDE, multimask_output=False)
        return found.pred_masks[:, :, 0].float()
