export const PEER_SIDE = 224;

/** Turns a square of RGB or RGBA pixels into the network's three planes, with Teachable Machine's scaling. */
export function peerInput(pixels: Uint8Array | Uint8ClampedArray): Float32Array {
  const area = PEER_SIDE * PEER_SIDE;
  const channels = pixels.length / area;
  const planes = new Float32Array(3 * area);
  for (let channel = 0; channel < 3; channel++) {
    for (let at = 0; at < area; at++) planes[channel * area + at] = (pixels[at * channels + channel] ?? 0) / 127 - 1;
  }
  return planes;
}
