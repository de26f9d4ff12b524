"""Usage: teach_photos.py CORPUS WORK

Keeps a square of each photo, with what DINOv2 makes of it.
"""

import random
import sys
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from torch.ao.quantization import per_channel_dynamic_qconfig, quantize_dynamic
from transformers import AutoModel

from corpus import PHOTOS, files_of, square
from published import normalise

# At this size and in 8 bits, DINOv2 is four times as fast as at 224 in floats.
DINO_SIDE = 154
SHARD = 512


def cut(file: Path, crop: int) -> Image.Image:
    photo = Image.open(file).convert("RGB")
    chance = random.Random(f"{file.name}{crop}")
    side = min(photo.size) * (chance.uniform(0.4, 0.7) if crop else 1)
    across, down = (chance.random(), chance.random()) if crop else (0.5, 0.5)
    return square(photo, across * (photo.width - side), down * (photo.height - side), side)


@torch.no_grad()
def main(corpus: Path, work: Path) -> None:
    dino = AutoModel.from_pretrained("facebook/dinov2-small").eval()
    dino = quantize_dynamic(dino, {torch.nn.Linear: per_channel_dynamic_qconfig})
    wanted = [(file, crop) for source in PHOTOS for file in files_of(corpus, source) for crop in range(source.crops)]
    random.Random(0).shuffle(wanted)
    work.mkdir(parents=True, exist_ok=True)
    for first in range(0, len(wanted), SHARD):
        # A shard is claimed before it is made, so that several processes can share the work.
        try:
            (work / f"photos-{first:06}.claimed").touch(exist_ok=False)
        except FileExistsError:
            continue
        pixels = np.stack([np.asarray(cut(*one)) for one in wanted[first : first + SHARD]])
        large = normalise(torch.from_numpy(pixels).permute(0, 3, 1, 2) / 255)
        small = torch.nn.functional.interpolate(large, DINO_SIDE, mode="bilinear", antialias=True)
        summaries = torch.cat([dino(batch).last_hidden_state[:, 0] for batch in small.split(4)])
        np.savez(work / f"photos-{first:06}.npz", pixels=pixels, summaries=summaries.half())


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
