"""MobileNet V4's small trunk as a plain list of layers, with the clipping and rounding of the core's runner."""

from itertools import pairwise

import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

from published import CHECKPOINT, MEAN, SPREAD
from rounding import FINE, round_filters

# Every activation lies between 0 and this, or within this of 0, and takes one of 128 levels there.
RANGE = 6.0
PIXEL_STEP = 1 / 64
ROUNDING_VARIANCE = (RANGE / 63) ** 2 / 12
# The layers down to stride 8 hold 4% of the weights and would cost half of the training time.
FROZEN = 5


def levels_of(pictures: Tensor) -> Tensor:
    """From colours between 0 and 255 to the first layer's input, which drops their lowest bit."""
    return ((pictures / 2).floor() - 64) * PIXEL_STEP


class Layer(nn.Module):
    """gain · filter(maps - centre) + bias. Centring keeps a change of a filter from shifting its mean response."""

    centre: Tensor

    def __init__(self, weight: Tensor, stride: int, depthwise: bool, rectified: bool, skip: int, frozen: bool) -> None:
        super().__init__()
        self.weight = nn.Parameter(weight, requires_grad=not (frozen or depthwise))
        self.gain = nn.Parameter(torch.ones(len(weight)), requires_grad=not frozen)
        self.bias = nn.Parameter(torch.zeros(len(weight)), requires_grad=not frozen)
        self.register_buffer("centre", torch.zeros(len(weight) if depthwise else weight.shape[1]))
        self.stride, self.depthwise, self.rectified = stride, depthwise, rectified
        self.skip = skip  # adds the result of the layer this far back, if not 0
        self.zero = 0 if rectified else 64
        self.step = RANGE / (127 - self.zero)

    def by_input(self, values: Tensor) -> Tensor:
        return values.view((-1, 1, 1, 1) if self.depthwise else (1, -1, 1, 1))

    def folded(self) -> tuple[Tensor, Tensor]:
        weight = self.weight * self.gain.view(-1, 1, 1, 1)
        return weight, self.bias - (weight * self.by_input(self.centre)).sum((1, 2, 3))

    def convolve(self, maps: Tensor, weight: Tensor, bias: Tensor | None = None) -> Tensor:
        groups = len(weight) if self.depthwise else 1
        return functional.conv2d(maps, weight, bias, self.stride, weight.shape[-1] // 2, 1, groups)

    def forward(self, earlier: list[Tensor]) -> Tensor:
        maps = self.convolve(earlier[-1], *self.folded())
        if self.skip:
            maps += earlier[-self.skip]
        maps = functional.hardtanh(maps, -self.zero * self.step, RANGE)
        # Unseen by autograd, so the gradient passes straight through.
        maps.data.div_(self.step).round_().mul_(self.step)
        return maps


class Student(nn.Module):
    def __init__(self, layers: list[Layer]) -> None:
        super().__init__()
        self.layers = layers
        self.parts = nn.ModuleList(layers)

    def forward(self, pictures: Tensor) -> list[Tensor]:
        """The first layer's input, then every layer's maps."""
        maps = [levels_of(pictures).contiguous(memory_format=torch.channels_last)]
        for layer in self.layers:
            maps.append(layer(maps))
        return maps


def pooled(maps: Tensor) -> Tensor:
    """The core's roots of means, but for a floor that keeps a silent channel's gradient in bounds."""
    means = maps.mean((2, 3))
    return (means + 0.1 * means.detach().mean()).sqrt()


def published_layers() -> list[tuple[Layer, Tensor]]:
    """Each layer with its normalisation folded into its weights and a bias."""
    network = timm.create_model(CHECKPOINT, pretrained=True).eval()
    steps = [(network.conv_stem, network.bn1, 0)]
    for block in (block for stage in network.blocks for block in stage):
        names = ("dw_start", "pw_exp", "dw_mid", "pw_proj")
        parts = [getattr(block, name) for name in names if hasattr(getattr(block, name, None), "conv")]
        if not parts:
            steps.append((block.conv, block.bn1, 0))
        steps += [(part.conv, part.bn, len(parts) * (block.has_skip and part is parts[-1])) for part in parts]

    layers = []
    for index, (convolution, norm, skip) in enumerate(steps):
        gain = norm.weight / (norm.running_var + norm.eps).sqrt()
        weight, bias = convolution.weight * gain.view(-1, 1, 1, 1), norm.bias - gain * norm.running_mean
        if index == 0:
            bias = bias + (weight * (0.5 - MEAN) / SPREAD).sum((1, 2, 3))
            weight = weight / (2 * SPREAD)
        depthwise, rectified = convolution.groups > 1, isinstance(norm.act, nn.ReLU)
        layers.append((Layer(weight, convolution.stride[0], depthwise, rectified, skip, index < FROZEN), bias))
    return layers


def regressed(responses: Tensor, inputs: Tensor) -> Tensor:
    """The 1×1 filters that best give those responses. They let go of inputs that rounding has drowned."""
    wanted, given = (maps.transpose(0, 1).flatten(1) for maps in (responses, inputs))
    given = given - given.mean(1, keepdim=True)
    ridge = ROUNDING_VARIANCE * given.shape[1] * torch.eye(len(given))
    filters: Tensor = torch.linalg.solve((given @ given.T + ridge).double(), (given @ wanted.T).double())
    return filters.T.float()[:, :, None, None]


@torch.no_grad()
def from_published(pictures: Tensor) -> Student:
    """The same function as the checkpoint, rescaled so that on `pictures` each channel just fills its range."""
    layers, biases = zip(*published_layers(), strict=True)
    maps, means, spreads = [levels_of(pictures)], [], [torch.ones(3)]
    for layer, bias in zip(layers, biases, strict=True):
        result = layer.convolve(maps[-1], layer.weight, bias)
        means.append(result.mean((0, 2, 3)))
        spreads.append(result.std((0, 2, 3)))
        result = result + maps[-layer.skip] if layer.skip else result
        maps.append(result.relu() if layer.rectified else result)
    for index, layer in enumerate(layers):
        # Only 1×1 filters read these, so their biases can take over the mean, which would waste levels.
        if layer.depthwise and not layer.rectified:
            maps[index + 1] -= means[index].view(-1, 1, 1)
            means[index].zero_()

    # The third largest of the pictures' peaks: clipping a rare one costs less than coarser levels for all.
    peaks = [one.abs().amax((2, 3)).topk(3, dim=0).values[-1] for one in maps]
    # A channel that seldom fires has no peak to go by.
    units = [peak.maximum(spread + 1e-12) / RANGE for peak, spread in zip(peaks, spreads, strict=True)]
    units[0] = torch.ones(3)
    units[-1] = units[-1].quantile(0.9).expand_as(units[-1])  # features are compared across channels
    chains = list(range(len(units)))
    for index, layer in enumerate(layers, 1):
        if layer.skip:
            chains[index] = chains[index - layer.skip]
    # Maps that are added share their units.
    units = [torch.stack([u for u, c in zip(units, chains, strict=True) if c == chain]).amax(0) for chain in chains]

    # Each layer is fitted to the rounded ones before it, so that their errors do not add up.
    exact_maps, maps = maps, maps[:1]
    for layer, mean, (before, after), exact in zip(layers, means, pairwise(units), exact_maps, strict=False):
        if layer.weight.requires_grad:
            layer.weight.copy_(regressed(layer.convolve(exact, layer.weight), maps[-1]))
        else:
            layer.weight.copy_(round_filters(layer.weight * layer.by_input(before), FINE, layer.depthwise))
        layer.centre.copy_(maps[-1].mean((0, 2, 3)))
        variance, response = torch.var_mean(layer.convolve(maps[-1], *layer.folded()), (0, 2, 3))
        spread = (variance + 1e-4 * layer.weight.square().sum((1, 2, 3)) + 1e-20).sqrt()
        layer.weight /= spread.view(-1, 1, 1, 1)
        layer.gain.copy_(spread / after)
        layer.bias.copy_((mean - response) / after)
        maps.append(layer(maps))
    return Student(list(layers))
