"""The published checkpoint that the student starts from."""

import torch

CHECKPOINT = "mobilenetv4_conv_small.e2400_r224_in1k"
MEAN = torch.tensor([0.485, 0.456, 0.406]).view(1, 3, 1, 1)
SPREAD = torch.tensor([0.229, 0.224, 0.225]).view(1, 3, 1, 1)


def normalise(pictures: torch.Tensor) -> torch.Tensor:
    """From colours between 0 and 1 to what it, and DINOv2, were trained on."""
    return (pictures - MEAN) / SPREAD
