import type { FileTree } from './file-tree.js';
import type { Manifest } from './manifest.js';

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
export async function readEmbeddings(
  tree: FileTree,
  { embedding, samples = [] }: Partial<Manifest>,
  { id, size }: NonNullable<Manifest['embedding']>,
) {
  const file = tree.paths.indexOf(embeddingsName);
  if (file < 0 || embedding?.id !== id) return undefined;
  tree.reserve([file]);
  const bytes = await tree.bytes(file);
  if (!bytes)
    tree.warnings.push("The embedding's saved values are damaged. They are worked out again from the pictures.");
  if (bytes?.length !== samples.length * size * 4) return undefined;
  const values = new Float32Array(new Uint8Array(bytes).buffer);
  if (!values.every(Number.isFinite)) return undefined;
  return new Map(
    samples.map(({ path }, row) => [path.normalize('NFC'), values.subarray(row * size, (row + 1) * size)]),
  );
}
