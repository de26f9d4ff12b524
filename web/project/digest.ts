import { burstOf, type View } from './view.js';

/** Tells files apart, by their length and two 32-bit hashes. `crypto.subtle` would be missing on an insecure page. */
function digest(bytes: Uint8Array): string {
  let [low, high] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < bytes.length; at++) {
    low = Math.imul(low ^ bytes[at]!, 0x01000193);
    high = Math.imul(high ^ (high >>> 15) ^ bytes[at]!, 0x85ebca6b);
  }
  return [bytes.length, low >>> 0, high >>> 0].map((part) => part.toString(36)).join('-');
}

export const digestOf = async (file: Blob) => digest(new Uint8Array(await file.arrayBuffer()));

/** Changes with anything that would change the model or its report. */
export function fingerprintOf({ settings: { task, recipe, sensitivity }, mirror, taught }: View): string {
  const contents = taught.map(({ name, pictures }) => [name, pictures.map((p) => [p.id, p.value, burstOf(p)])]);
  return digest(new TextEncoder().encode(JSON.stringify([task, recipe, sensitivity, mirror, contents])));
}
