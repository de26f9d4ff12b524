"""The photos that the network learns from. README.md gives each set's source and terms."""

import random
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

# The side at which a picture is kept: the size that the published checkpoint was trained at.
SIDE = 224


@dataclass(frozen=True)
class Source:
    pattern: str  # under the corpus folder
    count: int
    crops: int = 1  # a large photo also gives close-ups


# Scenes far outnumber objects in these sets, so each is sampled on its own.
PHOTOS = (
    Source("imagenet-sample-images/*.JPEG", 1000, 3),
    Source("imagen/imagen/*.jpg", 1000, 3),
    Source("Targeted-Transfer/dataset/images/*.png", 1000, 2),
    Source("dlproject/images/*.jpg", 7000),
    Source("imagenette/train/*/*", 1800),
    Source("imagewoof/train/*/*", 700),
    Source("split_minidataset/train/*/*", 2500),
    Source("corel-5k/train_jpeg/*", 2500),
    Source("CTFs/data/images/val/*", 1200),
    Source("intel-image-classification/datasets/seg_train/*/*", 400),
    Source("Houses-dataset/Houses Dataset/*.jpg", 500, 2),
    Source("genai_food101_repo/data/train/*/*", 600),
    Source("ETH-80/*/*/*.png", 400),
    Source("Fashion-Recommendation-System/images/*", 1000),
    Source("clothing-co-parsing/photos/*", 400, 2),
    Source("Face-Mask-Detection/dataset/*/*.jpg", 300),
)

HANDS = (
    Source("ASLExplorer/data/*/*.jpg", 500),
    Source("AbhishekKhond005/data/*/*.jpg", 500),
    Source("Adi3220/data/*/*.jpg", 700),
    Source("KingDavidKo/data/*/*.jpg", 500),
    Source("SimonaAndreeva/data/*/*.jpg", 500),
    Source("HawkCodesZ/data/*/*.jpg", 500),
    Source("Siqbals/data/*/*.jpg", 400),
    Source("Alistair2522/data/*/*.jpg", 600),
    Source("SubhiH/images/train/*.jpg", 1000),
    Source("american_sign_language_prediction/dataset/?/[A-Z]*.jpg", 700),
    Source("american_sign_language_prediction/dataset/?/[0-9]*.jpg", 1200),
)


def files_of(corpus: Path, source: Source) -> list[Path]:
    files = sorted(corpus.glob(source.pattern))
    if not files:
        raise FileNotFoundError(f"Nothing matches {corpus / source.pattern}")
    return random.Random(0).sample(files, min(source.count, len(files)))


def square(photo: Image.Image, left: float, top: float, side: float) -> Image.Image:
    return photo.resize((SIDE, SIDE), Image.Resampling.BILINEAR, (left, top, left + side, top + side))
