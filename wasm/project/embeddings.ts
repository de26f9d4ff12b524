import { tidyPath } from './files.js';
import { manifestName, parseManifest, type Manifest } from './manifest.js';

/**
 * A row of 32-bit floats for each sample of the manifest. An embedding sees the whole source, and a project keeps
 * a smaller picture, so the values could not be worked out again exactly. The dot hides the file from other readers.
 */
export const embeddingsName = '.embedding.f32';

export function joinEmbeddings(rows: Float32Array[], size: number): Uint8Array {
  const values = new Float32Array(rows.length * size);
  rows.forEach((row, index) => values.set(row, index * size));
  return new Uint8Array(values.buffer);
}

/** The saved rows by path, if the project has those of this embedding. */
export function readEmbeddings(files: Map<string, Uint8Array>, { id, size }: NonNullable<Manifest['embedding']>) {
  const bytes = files.get(embeddingsName);
  if (!bytes || !files.has(manifestName)) return undefined;
  const { embedding, samples = [] } = parseManifest(files.get(manifestName));
  if (embedding?.id !== id || bytes.length !== samples.length * size * 4) return undefined;
  const values = new Float32Array(new Uint8Array(bytes).buffer);
  if (!values.every(Number.isFinite)) return undefined;
  return new Map(samples.map(({ path }, row) => [tidyPath(path), values.subarray(row * size, (row + 1) * size)]));
}
