"""Batches of randomly changed pictures, with what the teachers say of each."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

POSE_COMPONENTS = 24
# From the wrist to the middle knuckle, and along the thumb and the index finger.
BONES = ([0, 2, 5], [9, 4, 8])


@dataclass
class Batch:
    pictures: Tensor  # colours from 0 to 255; photos first, then hands
    summaries: Tensor  # DINOv2's, of each whole photo
    poses: Tensor  # of the hands


def uniform(count: int, low: float, high: float) -> Tensor:
    return low + (high - low) * torch.rand(count)


def components(rows: Tensor, count: int) -> Tensor:
    centred = rows - rows.mean(0)
    return centred @ torch.linalg.eigh(centred.T @ centred).eigenvectors[:, -count:]


def placements(count: int, least: float, most: float, degrees: float, shift: float) -> Tensor:
    """Affine maps from a view to its picture, each of which spans -1 to 1."""
    zoom, angle = uniform(count, least, most), uniform(count, -1, 1) * uniform(count, 0, math.radians(degrees))
    across = zoom * uniform(count, 0.87, 1.13) * torch.randn(count).sign()
    left, top = (uniform(count, -1, 1) * ((1 - zoom).clamp_min(0) + shift) for _ in range(2))
    entries = [across * angle.cos(), -zoom * angle.sin(), left, across * angle.sin(), zoom * angle.cos(), top]
    return torch.stack(entries, 1).view(count, 2, 3)


def sample(maps: Tensor, places: Tensor, side: int) -> Tensor:
    grid = functional.affine_grid(places, [len(maps), 1, side, side], align_corners=False)
    return functional.grid_sample(maps.float(), grid, padding_mode="border", align_corners=False)


def as_a_camera(pictures: Tensor, strength: Tensor) -> Tensor:
    """Another exposure, contrast, colour cast and sharpness. Only the student sees these."""
    count, side = len(pictures), pictures.shape[-1]

    def change(spread: float, channels: int = 1) -> Tensor:
        return (spread * strength[:, None] * (2 * torch.rand(count, channels) - 1)).exp().view(count, channels, 1, 1)

    pictures = torch.lerp(pictures.mean(1, keepdim=True), pictures, change(0.5))
    pictures = torch.lerp(pictures.mean((1, 2, 3), keepdim=True), pictures, change(0.4))
    pictures = pictures * (change(0.45) * change(0.15, 3))
    blurred = torch.rand(count) < 0.3 * strength
    if blurred.any():
        small = functional.interpolate(pictures[blurred], int(side * uniform(1, 0.3, 0.6)), mode="area")
        pictures[blurred] = functional.interpolate(small + 4 * torch.randn_like(small), side, mode="bilinear")
    return pictures.clamp_(0, 255)


class Views:
    def __init__(self, work: Path) -> None:
        shards = [np.load(file) for file in sorted(work.glob("photos-*.npz"))]
        self.photos = [photo for shard in shards for photo in torch.from_numpy(shard["pixels"])]
        summaries = torch.cat([torch.from_numpy(shard["summaries"]) for shard in shards]).float()
        self.summaries = functional.normalize(summaries - summaries.mean(0))

        hands = np.load(work / "hands.npz")
        self.hands, self.joints = torch.from_numpy(hands["pixels"]), torch.from_numpy(hands["flat"]).float()
        solid = torch.from_numpy(hands["solid"]).float()
        distances = torch.cdist(solid, solid).flatten(1) / (solid[:, 0] - solid[:, 9]).norm(dim=1, keepdim=True)
        poses = components(distances, POSE_COMPONENTS)
        # Half whitened, or how far the hand is open would drown out which fingers are.
        poses = poses / poses.std(0).sqrt()
        self.poses = poses / poses.norm(dim=1).mean()

    def some_photos(self, count: int) -> tuple[Tensor, Tensor]:
        chosen = torch.randint(len(self.photos), (count,))
        return chosen, torch.stack([self.photos[i] for i in chosen]).permute(0, 3, 1, 2)

    def hand_views(self, count: int, side: int) -> tuple[Tensor, Tensor]:
        chosen, places = torch.randint(len(self.hands), (count,)), placements(count, 0.5, 1.15, 100, 0.05)
        places[:, :, 2] *= 0.5
        colours, mask = sample(self.hands[chosen].permute(0, 3, 1, 2), places, side).split(3, 1)
        # A dozen rooms would be learned by heart, so most hands are moved to a photo, a detail of one or a plain wall.
        rooms = sample(self.some_photos(count)[1], placements(count, 0.0, 1.0, 0, 0), side)
        moved = (torch.rand(count) < 0.65).view(-1, 1, 1, 1)
        colours = colours * uniform(count, 0.5, 1.1).view(-1, 1, 1, 1)
        pictures = torch.lerp(colours, rooms, moved * (1 - mask / 255))
        bones = self.joints[chosen][:, BONES[1]] - self.joints[chosen][:, BONES[0]]
        directions = functional.normalize(bones @ places[:, :, :2].inverse().mT, dim=2).flatten(1)
        return pictures, torch.cat([self.poses[chosen], 0.2 * directions, torch.full((count, 1), 0.7)], 1)

    def batch(self, photos: int, hands: int, side: int) -> Batch:
        chosen, pictures = self.some_photos(photos)
        places = placements(photos, 0.7, 1.0, 10, 0)
        hand_pictures, poses = self.hand_views(hands, side)
        strength = torch.cat([uniform(photos, 0, 0.5), uniform(hands, 0.3, 1.3)])
        seen = as_a_camera(torch.cat([sample(pictures, places, side), hand_pictures]), strength)
        return Batch(seen, self.summaries[chosen], functional.normalize(poses))
