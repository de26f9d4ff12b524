"""Usage: export.py WORK MODEL ANSWERS

Writes the trained student as a model without a head, and what it makes of a test pattern. Needs flatc on PATH.
"""

import json
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn import functional

from rounding import whole_numbers
from student import PIXEL_STEP, Layer, Student
from train import SIDE, load_student

SCHEMA = Path(__file__).parents[2] / "core/format/model.fbs"
FORMAT = 2
# A filter that has died gets this scale, so that its bias still fits.
LEAST_SCALE = 2**-17
# Only a filter whose input has died, and so never had a range, comes near this. It is silenced.
MOST_SCALE = 64


def rice_code(weights: NDArray[np.int64]) -> tuple[list[int], int]:
    numbers = np.where(weights < 0, -2 * weights - 1, 2 * weights)
    low_bits = min(range(8), key=lambda count: int((numbers >> count).sum()) + count * len(numbers))
    ends = np.cumsum((numbers >> low_bits) + 1 + low_bits)
    bits = np.zeros(ends[-1], np.uint8)
    bits[ends - low_bits - 1] = 1
    for bit in range(low_bits):
        bits[ends - low_bits + bit] = numbers >> bit & 1
    return np.packbits(bits, bitorder="little").tolist(), low_bits


def in_levels(layer: Layer, input_step: float, input_zero: int) -> tuple[Tensor, Tensor, Tensor]:
    """The weights, biases and scales that take one layer's levels to the next's."""
    weights, steps = whole_numbers(layer.weight)
    scales = layer.gain * steps.flatten() * input_step / layer.step
    scales = scales.where(scales.abs() > LEAST_SCALE, LEAST_SCALE)
    biases = layer.folded()[1] / layer.step / scales - input_zero * weights.sum((1, 2, 3))
    scales = scales.where(scales.abs() < MOST_SCALE, LEAST_SCALE)
    # A bias that no sum can outweigh gains nothing by being larger, and would wrap.
    decisive = 127 * weights.abs().sum((1, 2, 3)) + 256 / scales.abs()
    return weights, biases.clamp(-decisive, decisive).round(), scales


def integer_layers(student: Student) -> list[tuple[Tensor, Tensor, Tensor]]:
    inputs = [(PIXEL_STEP, 64), *((layer.step, layer.zero) for layer in student.layers)]
    return [in_levels(layer, *before) for layer, before in zip(student.layers, inputs, strict=False)]


def run_exactly(student: Student, pictures: Tensor) -> Tensor:
    """The last levels by the format's own arithmetic, which training follows only to within rounding."""
    maps, zero = [(pictures / 2).floor()], 64
    for layer, (weights, biases, scales) in zip(student.layers, integer_layers(student), strict=True):
        offsets = biases + zero * weights.sum((1, 2, 3))
        sums = layer.convolve(maps[-1].double() - zero, weights.double()) + offsets.view(-1, 1, 1)
        base = maps[-layer.skip] if layer.skip else layer.zero
        maps.append(((sums.float() * scales.view(-1, 1, 1)).round() + base).clamp(0, 127))
        zero = layer.zero
    return maps[-1]


def describe(student: Student, centre: Tensor) -> dict[str, object]:
    layers: list[dict[str, object]] = []
    for layer, (weights, biases, scales) in zip(student.layers, integer_layers(student), strict=True):
        by_position = functional.pad(weights.permute(0, 2, 3, 1), (0, 0 if layers else 1))
        code, low_bits = rice_code(by_position.flatten().long().numpy())
        layout = {name: getattr(layer, name) for name in ("stride", "depthwise", "zero", "skip")}
        numbers = {"weights": code, "low_bits": low_bits, "biases": biases.long().tolist(), "scales": scales.tolist()}
        layers.append({"outputs": len(weights), "size": weights.shape[-1], **layout, **numbers})
    front = {"front_type": "Network", "front": {"layers": layers}}
    pooling = {"pooling_type": "MeanPyramid", "pooling": {"cells": [1], "centre": centre.bfloat16().tolist()}}
    return {"streams": [{"name": "network", "scales": [1], **front, **pooling}]}


def sealed(description: dict[str, object]) -> bytes:
    """docs/model-format.md has the header."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "model.json").write_text(json.dumps(description))
        subprocess.run(["flatc", "--binary", SCHEMA, "model.json"], cwd=folder, check=True)
        payload = Path(folder, "model.bin").read_bytes()
    checksum = 0xCBF29CE484222325
    for (word,) in struct.iter_unpack("<Q", payload + bytes(-len(payload) % 8)):
        checksum = (checksum ^ word) * 0x100000001B3 % 2**64
        checksum ^= checksum >> 32
    return b"\x89MIDFEA\n" + struct.pack("<IIQ", FORMAT, len(payload), checksum) + payload


def test_pattern() -> Tensor:
    """As tests/core/network_test.cpp paints it. Its odd sides leave every stride a remainder."""
    y, x = torch.meshgrid(torch.arange(75), torch.arange(101), indexing="ij")
    return torch.stack([(x * x + y * y) // 16 % 256, (x // 12 + y // 9) % 2 * 200, (3 * x + y) % 256])[None].float()


@torch.no_grad()
def main(work: Path, model: Path, answers: Path) -> None:
    student = load_student(work)
    photos = torch.from_numpy(np.load(work / "photos-000000.npz")["pixels"]).permute(0, 3, 1, 2).float()
    photos = functional.interpolate(photos, SIDE, mode="area")
    last = torch.cat([student(batch)[-1] for batch in photos.split(32)]) / student.layers[-1].step
    model.write_bytes(sealed(describe(student, last.mean((2, 3)).sqrt().mean(0))))

    exact = run_exactly(student, photos[:16])
    agreement = functional.cosine_similarity(exact.mean((2, 3)), last[:16].mean((2, 3))).min()
    assert agreement > 0.98, f"The integer network agrees with the trained one only to {agreement:.3f}"
    answers.write_bytes(run_exactly(student, test_pattern())[0].permute(1, 2, 0).byte().numpy().tobytes())


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:4]))
