"""Usage: train.py WORK STEPS

Distils the teachers into the student. Run it again to go on from its last checkpoint.
"""

import sys
from pathlib import Path

import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

from published import CHECKPOINT, normalise
from rounding import round_together
from student import Student, from_published, pooled
from views import Batch, Views

SIDE = 192
PHOTOS, HANDS = 24, 8
# How far a step moves each filter's response, as a share of its spread.
PACE = 0.0016
WARM_UP = 30
# How much of a photo's target comes from DINOv2, beside the published network's 1.
DINO_SHARE = 0.5
# Of the pooled features, the maps and the hands.
LOSS_WEIGHTS = torch.tensor([0.5, 1, 0.25])
# The last steps come after the filters are rounded, and tune only their gains and biases.
ROUNDED_SHARE = 0.04


class Teachers(nn.Module):
    """Puts what each teacher says in terms of the published features, which a short training is best to keep."""

    centre: Tensor
    dino_products: Tensor
    pose_products: Tensor

    def __init__(self, features: int, example: Batch) -> None:
        super().__init__()
        self.see = timm.create_model(CHECKPOINT, pretrained=True).eval().forward_features
        summary = example.summaries.shape[1]
        self.register_buffer("centre", torch.zeros(features))
        self.register_buffer("dino_products", torch.zeros(summary, summary + features))
        self.register_buffer("pose_products", torch.zeros(example.poses.shape[1], features))
        self.from_dino = self.from_pose = torch.zeros(0)

    def direction(self, maps: Tensor) -> Tensor:
        roots = functional.normalize(pooled(maps))
        return functional.normalize(roots - self.centre)

    @torch.no_grad()
    def observe(self, batch: Batch, hand_maps: Tensor, rate: float) -> Tensor:
        """Keeps the running means that refit() needs, and gives the published network's maps of the photos."""
        maps: Tensor = self.see(normalise(batch.pictures[:PHOTOS] / 255).contiguous(memory_format=torch.channels_last))
        self.centre.lerp_(functional.normalize(pooled(maps)).mean(0), rate)
        self.dino_products.lerp_(batch.summaries.T @ torch.cat([batch.summaries, self.direction(maps)], 1), rate)
        self.pose_products.lerp_(batch.poses.T @ self.direction(hand_maps), max(rate, 0.01))
        return maps

    def refit(self) -> None:
        """DINOv2's summary is carried over by ridge regression. A pose is only rotated, which keeps its distances."""
        covariance, products = self.dino_products.tensor_split([len(self.dino_products)], 1)
        ridge = 0.3 * covariance.diagonal().mean() * torch.eye(len(covariance))
        self.from_dino = torch.linalg.solve(covariance + ridge, products)
        left, _, right = torch.linalg.svd(self.pose_products, full_matrices=False)
        self.from_pose = left @ right

    def losses(self, maps: Tensor, batch: Batch, rate: float) -> Tensor:
        photo_maps, hand_maps = maps.split([PHOTOS, HANDS])
        published = self.observe(batch, hand_maps, rate)
        wanted = self.direction(published) + DINO_SHARE * functional.normalize(batch.summaries @ self.from_dino)
        pairs = [
            (self.direction(photo_maps), wanted),
            (photo_maps.flatten(1), published.flatten(1)),
            (self.direction(hand_maps), batch.poses @ self.from_pose),
        ]
        return torch.stack([1 - functional.cosine_similarity(*pair).mean() for pair in pairs])


def covariance_of(maps: Tensor) -> Tensor:
    covariance = maps.transpose(0, 1).flatten(1).cov()
    return covariance + 0.003 * covariance.diagonal().mean() * torch.eye(len(covariance))


class WhitenedMuon(torch.optim.Optimizer):
    """Momentum with all its singular values set near 1 (Jordan et al. 2024), where the inputs are white.

    The published filters nearly cancel their inputs' strongest directions. A step of equal size in every direction
    undoes that, and with it much of what the network knew.
    """

    def __init__(self, student: Student, pictures: Tensor) -> None:
        pairs = [pair for pair in zip(student.layers, student(pictures), strict=False) if pair[0].weight.requires_grad]
        super().__init__([layer.weight for layer, _ in pairs], {"lr": PACE})
        for layer, maps in pairs:
            whitener = torch.linalg.cholesky(covariance_of(maps).double()).inverse().float()
            self.state[layer.weight] = {"whitener": whitener, "momentum": torch.zeros_like(layer.weight)}

    @torch.no_grad()
    def step(self, closure: None = None) -> None:  # type: ignore[override]
        for weight, state in self.state.items():
            if weight.grad is None:
                continue
            move = weight.grad.lerp(state["momentum"].lerp_(weight.grad, 0.08), 0.92).flatten(1) @ state["whitener"].T
            tall = move.shape[0] > move.shape[1]
            move = (move.T if tall else move) / (move.norm() + 1e-20)
            for _ in range(4):
                gram = move @ move.T
                move = 3.4445 * move + (2.0315 * gram @ gram - 4.775 * gram) @ move
            move = (move.T if tall else move) * (len(weight) ** 0.5 / (move.norm() + 1e-20))
            weight -= self.param_groups[0]["lr"] * (move @ state["whitener"]).view_as(weight)


@torch.no_grad()
def round_student(student: Student, pictures: Tensor) -> None:
    for layer, maps in zip(student.layers, student(pictures), strict=False):
        if layer.weight.requires_grad:
            layer.weight.copy_(round_together(layer.weight, covariance_of(maps))).requires_grad_(False)


def load_student(work: Path) -> Student:
    student = from_published(torch.rand(3, 3, 32, 32))
    student.load_state_dict(torch.load(work / "checkpoint.pt")["student"])
    return student


def main(work: Path, steps: int) -> None:
    torch.manual_seed(0)
    views = Views(work)
    first = views.batch(8 * PHOTOS, 4 * HANDS, SIDE)
    student = from_published(first.pictures)
    teachers = Teachers(len(student.layers[-1].weight), first)
    with torch.no_grad():
        muon = WhitenedMuon(student, first.pictures)
    adam = torch.optim.Adam([p for layer in student.layers for p in (layer.gain, layer.bias) if p.requires_grad])
    parts: dict[str, nn.Module | torch.optim.Optimizer]
    parts = {"student": student, "teachers": teachers, "muon": muon, "adam": adam}

    checkpoint, start = work / "checkpoint.pt", 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        start = saved["step"]
        for name, part in parts.items():
            part.load_state_dict(saved[name])
    else:
        with torch.no_grad():
            for seen in range(1, WARM_UP + 1):
                batch = views.batch(PHOTOS, HANDS, SIDE)
                teachers.observe(batch, student(batch.pictures[PHOTOS:])[-1], 1 / seen)

    torch.manual_seed(start)
    recent = torch.zeros(3)
    rounding = round(steps * (1 - ROUNDED_SHARE) / 25) * 25
    for step in range(start, steps):
        if step % 25 == 0:
            teachers.refit()
        if step == rounding:
            round_student(student, first.pictures)
        pace = PACE * min((step + 1) / WARM_UP, 1, 1.4 * (1 - step / steps))
        muon.param_groups[0]["lr"], adam.param_groups[0]["lr"] = pace * (step < rounding), 0.1 * pace
        batch = views.batch(PHOTOS, HANDS, SIDE)
        losses = teachers.losses(student(batch.pictures)[-1], batch, 1 / (WARM_UP + step + 1))
        (losses @ LOSS_WEIGHTS).backward()
        for optimiser in (muon, adam):
            optimiser.step()
            optimiser.zero_grad()
        recent += losses.detach() / 25
        if (step + 1) % 25 == 0:
            print(f"step {step + 1}: photos {recent[0]:.3f}, maps {recent[1]:.3f}, hands {recent[2]:.3f}", flush=True)
            recent.zero_()
            torch.save({name: part.state_dict() for name, part in parts.items()} | {"step": step + 1}, work / "next.pt")
            (work / "next.pt").replace(checkpoint)


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]))
