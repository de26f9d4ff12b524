// Teachable Machine's MobileNet on native onnxruntime.
import { dirname } from 'node:path';
import { InferenceSession, Tensor } from 'onnxruntime-node';
import sharp from 'sharp';
import { cached, codeDigest, contentDigest } from '../common/cache.ts';
import { shared } from '../common/paths.ts';
import { listPictures, type Picture, picturesDigest } from '../common/pictures.ts';
import { PEER_SIDE, peerInput } from './input.ts';

export const EMBEDDING_SIZE = 1280;

export function peerFile(name: string): string {
  return shared('peers', 'teachable-machine', name);
}

export function openNetwork(): Promise<InferenceSession> {
  return InferenceSession.create(peerFile('model.onnx'), { intraOpNumThreads: 1, interOpNumThreads: 1 });
}

/** The central square, resized bilinearly as by the peer's canvas. */
export async function readInput(path: string): Promise<Tensor> {
  const pixels = await sharp(path).resize(PEER_SIDE, PEER_SIDE, { kernel: 'linear' }).removeAlpha().raw().toBuffer();
  return new Tensor(peerInput(pixels), [1, 3, PEER_SIDE, PEER_SIDE]);
}

let network: InferenceSession | undefined;
const embeddings = new Map<string, Float32Array | undefined>();

async function embedFolder(folder: string): Promise<void> {
  const pictures = listPictures(folder);
  const code = [import.meta.url, new URL('input.ts', import.meta.url).href].map(codeDigest);
  const key = [code, contentDigest(peerFile('model.onnx')), picturesDigest(pictures)];
  const rows = await cached('embeddings', key, async () => {
    network ??= await openNetwork();
    const found: Float32Array[] = [];
    for (const { path } of pictures) {
      const { embedding } = await network.run({ input: await readInput(path) }, ['embedding']);
      found.push(Float32Array.from(embedding?.data as Float32Array));
    }
    return found;
  });
  pictures.forEach(({ path }, index) => embeddings.set(path, rows[index]));
}

/** What the peer's head sees of each picture. Whole class folders are embedded and cached, so subsets cost nothing. */
export async function peerEmbeddings(pictures: Picture[]): Promise<Float32Array[]> {
  const rows: Float32Array[] = [];
  for (const { path } of pictures) {
    if (!embeddings.has(path)) await embedFolder(dirname(path));
    const row = embeddings.get(path);
    if (!row) throw new Error(`${path} is not a JPEG or PNG file.`);
    rows.push(row);
  }
  return rows;
}
