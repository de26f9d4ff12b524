import { digest } from '../common/cache.ts';
import { writeMatrix } from '../common/matrix.ts';
import { scratch } from '../common/paths.ts';
import type { Picture } from '../common/pictures.ts';
import { peerEmbeddings } from './network.ts';

/** The peer's embeddings as an .npy file, for the CLI to train on or to join with `--embedding`. */
export async function peerMatrix(pictures: Picture[]): Promise<string> {
  return writeMatrix(scratch('peer', digest(pictures), 'peer.npy'), pictures, await peerEmbeddings(pictures));
}
