"""Usage: teach_hands.py CORPUS WORK

Keeps a square around each hand, with the joints that MediaPipe Hands finds and a rough mask drawn from them.
DINOv2 all but ignores what the fingers do, so hands get a teacher of their own.
"""

import sys
from pathlib import Path

import numpy as np
from mediapipe.python.solutions.hands import HAND_CONNECTIONS, Hands
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

from corpus import HANDS, SIDE, files_of

# The square's side, in widths of the hand.
SURROUND = 2.2
WRIST, MIDDLE_KNUCKLE = 0, 9
PALM = [0, 1, 2, 5, 9, 13, 17]


def mask_of(joints: NDArray[np.float32]) -> Image.Image:
    mask = Image.new("L", (SIDE, SIDE))
    pen = ImageDraw.Draw(mask)
    palm = joints[PALM]
    finger = 0.17 * float(np.linalg.norm(palm[:, None] - palm, axis=2).max())
    pen.polygon(palm.flatten().tolist(), fill=255)
    for bone in HAND_CONNECTIONS:
        pen.line(joints[list(bone)].flatten().tolist(), fill=255, width=round(2 * finger))
    for joint in joints:
        pen.circle(joint.tolist(), finger, fill=255)
    elbow = joints[WRIST] + 4 * (joints[WRIST] - joints[MIDDLE_KNUCKLE])
    pen.line([*joints[WRIST].tolist(), *elbow.tolist()], fill=255, width=round(4 * finger))
    return mask.filter(ImageFilter.GaussianBlur(1.5))


def main(corpus: Path, work: Path) -> None:
    finder = Hands(static_image_mode=True, max_num_hands=1)
    pixels, flat_joints, solid_joints = [], [], []
    for file in (file for source in HANDS for file in files_of(corpus, source)):
        photo = Image.open(file).convert("RGB")
        found = finder.process(np.asarray(photo))
        if not found.multi_hand_landmarks:
            continue
        joints = np.array([(j.x * photo.width, j.y * photo.height) for j in found.multi_hand_landmarks[0].landmark])
        side = SURROUND * np.ptp(joints, axis=0).max()
        corner = (joints.min(0) + joints.max(0) - side) / 2
        left, top = corner
        picture = photo.crop((left, top, left + side, top + side)).resize((SIDE, SIDE), Image.Resampling.BILINEAR)
        joints = (joints - corner) / side
        picture.putalpha(mask_of(joints * SIDE))
        pixels.append(np.asarray(picture))
        flat_joints.append(2 * joints - 1)
        solid_joints.append([(j.x, j.y, j.z) for j in found.multi_hand_world_landmarks[0].landmark])
    np.savez(work / "hands.npz", pixels=pixels, flat=flat_joints, solid=solid_joints)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
