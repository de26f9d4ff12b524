"""Rounds filters to whole numbers of a step of their own."""

import torch
from torch import Tensor

# A filter's step, as a share of its root mean square. The coarse one costs about 4.6 bits a weight.
COARSE, FINE = 0.17, 0.05
# The core sums a depthwise filter in 16 bits, which allows 516. Rounding may add half a step to each weight.
DEPTHWISE_SUM = 500
# Room below a byte's 127 for what round_together() adds to a weight.
LARGEST = 100


def steps_of(filters: Tensor, grain: float, depthwise: bool) -> Tensor:
    sizes = filters.flatten(1).abs()
    least = (sizes.amax(1) / LARGEST).maximum(depthwise * sizes.sum(1) / DEPTHWISE_SUM)
    return least.maximum(grain * sizes.square().mean(1).sqrt()).clamp_min(1e-20).view(-1, 1, 1, 1)


def whole_numbers(rounded: Tensor) -> tuple[Tensor, Tensor]:
    """Takes rounded filters apart again: the step is the largest that makes all of a filter's weights whole."""
    rows = rounded.flatten(1).double()
    largest = rows.abs().amax(1, keepdim=True).clamp_min(1e-30)
    misfits = torch.stack([(rows * n / largest - (rows * n / largest).round()).abs().amax(1) for n in range(1, 128)], 1)
    fits = misfits < 1e-3
    assert fits.any(1).all(), "The filters have not been rounded yet: let the training finish."
    steps = (largest[:, 0] / (1 + fits.byte().argmax(1))).float().view(-1, 1, 1, 1)
    return (rounded / steps).round(), steps


def round_filters(filters: Tensor, grain: float, depthwise: bool) -> Tensor:
    steps = steps_of(filters, grain, depthwise)
    return (filters / steps).round() * steps


def round_together(filters: Tensor, covariance: Tensor) -> Tensor:
    """Rounds 1×1 filters an input at a time, and lets later weights make up for each error (Frantar et al. 2023)."""
    steps = steps_of(filters, COARSE, False)
    order = covariance.diagonal().argsort(descending=True)
    rest = (filters / steps).flatten(1)[:, order].double()
    shares = torch.linalg.cholesky(covariance[order][:, order].double().inverse(), upper=True)
    for i in range(len(order)):
        whole = rest[:, i].round().clamp(-127, 127)
        rest[:, i:] -= torch.outer((rest[:, i] - whole) / shares[i, i], shares[i, i:])
    return rest[:, order.argsort()].round().float().view_as(filters) * steps
