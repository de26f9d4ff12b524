import { createTrainer, type MidfeaError } from 'midfea/train';

/** The bytes of a picture file. */
export type Outcome = number[] | 'refused';

/** The picture that a trainer keeps of a file. It runs in Node and in a page. */
export async function keepFile(bytes: number[]): Promise<Outcome> {
  using trainer = await createTrainer();
  try {
    const kept = await trainer.picture(await trainer.add(new Blob([Uint8Array.from(bytes)]), 'any'));
    return [...new Uint8Array(await kept.arrayBuffer())];
  } catch (error) {
    if ((error as MidfeaError).code === 'BAD_IMAGE') return 'refused';
    throw error;
  }
}
