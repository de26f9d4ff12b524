import { MidfeaError } from '../errors.js';

interface Deletable {
  delete(): void;
}

const forgotten = new FinalizationRegistry<Deletable>((resource) => resource.delete());

/** Safari has no `Symbol.dispose` yet, and compilers that translate `using` look for this one in its place. */
export const disposeSymbol: typeof Symbol.dispose =
  Symbol.dispose ?? (Symbol.for('Symbol.dispose') as typeof Symbol.dispose);

export function disposedError(noun: string): MidfeaError {
  return new MidfeaError(
    'DISPOSED',
    `This ${noun} was disposed. Make a new one, or dispose of it only after its last use.`,
  );
}

/** Holds something that the garbage collector cannot see, and deletes it on `dispose` or once this is collected. */
export class Owned<Resource extends Deletable> {
  readonly #resource: Resource;
  readonly #noun: string;
  readonly #lifetime = new AbortController();
  #borrowers = 0;
  /** Aborted by `dispose`. */
  readonly signal = this.#lifetime.signal;

  constructor(resource: Resource, noun: string) {
    this.#resource = resource;
    this.#noun = noun;
    forgotten.register(this, resource, this);
  }

  get(): Resource {
    if (this.signal.aborted) throw disposedError(this.#noun);
    return this.#resource;
  }

  /** Lets a call that began before `dispose` finish. */
  async lend<Result>(use: (resource: Resource) => Promise<Result>): Promise<Result> {
    const resource = this.get();
    this.#borrowers++;
    try {
      return await use(resource);
    } finally {
      if (--this.#borrowers === 0 && this.signal.aborted) resource.delete();
    }
  }

  dispose(): void {
    if (!forgotten.unregister(this)) return;
    this.#lifetime.abort();
    if (this.#borrowers === 0) this.#resource.delete();
  }
}
