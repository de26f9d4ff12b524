import type { Region } from 'midfea';
import { frame } from './feed.js';

/** A style that places an overlay on a region of the current frame. */
export function placedAt({ x, y, width, height }: Region) {
  const whole = frame.value ?? { width, height };
  const share = (part: number, of: number) => `${(100 * part) / of}%`;
  return {
    left: share(x, whole.width),
    top: share(y, whole.height),
    width: share(width, whole.width),
    height: share(height, whole.height),
  };
}

/** Marks the part of the frame that a model or a trainer sees, and dims the rest. */
export function SeenRegion({ by }: { by: { region(width: number, height: number): Region } }) {
  if (!frame.value) return null;
  const { width, height } = frame.value;
  const seen = by.region(width, height);
  const [x, y] = [Math.max(0, seen.x), Math.max(0, seen.y)];
  const inside = { x, y, width: Math.min(seen.width, width - x), height: Math.min(seen.height, height - y) };
  return <div class="seen-region" style={placedAt(inside)} />;
}
