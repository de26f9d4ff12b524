import { MidfeaError } from '../errors.js';
import { limits } from '../limits.js';
import { checkClassName, checkTarget } from './targets.js';
import type { Sample, Target } from './types.js';

interface Class {
  name: string;
  declared: boolean;
  samples: number;
}

/** Which samples and classes a trainer has. The pictures are in its worker. */
export class Ledger {
  #classes: Class[] = [];
  readonly #samples = new Map<number, Sample>();

  get classes(): string[] {
    return this.#classes.map(({ name }) => name);
  }

  /** In the order of adding. */
  get samples(): Sample[] {
    return [...this.#samples.values()];
  }

  sample(id: number): Sample {
    const sample = this.#samples.get(id);
    if (!sample) throw new MidfeaError('BAD_DATA', `There is no sample ${id}. It may have been removed already.`);
    return sample;
  }

  /** Throws if `put` would. */
  check({ id, target }: Sample): void {
    checkTarget(target);
    if (this.#samples.size >= limits.samples && !this.#samples.has(id)) {
      throw new MidfeaError(
        'TOO_LARGE',
        `A trainer holds ${limits.samples} samples at most. The command line takes more.`,
      );
    }
    if (typeof target === 'string') this.#checkRoomFor(target);
    else if (this.#classes.length > 0) throw mixedTargets();
  }

  /** Adds a sample, or replaces the one with its id. */
  put(sample: Sample): void {
    this.check(sample);
    if (typeof sample.target === 'string') this.#findOrAdd(sample.target).samples++;
    const old = this.#samples.get(sample.id);
    if (old) this.#leaveClass(old);
    this.#samples.set(sample.id, Object.freeze(sample));
  }

  remove(id: number): void {
    this.#leaveClass(this.sample(id));
    this.#samples.delete(id);
  }

  addClass(name: string, index?: number): void {
    checkClassName(name);
    this.#checkRoomFor(name);
    const added = this.#findOrAdd(name);
    added.declared = true;
    if (index === undefined) return;
    this.#drop(added);
    this.#classes.splice(index, 0, added);
  }

  renameClass(name: string, newName: string): void {
    checkClassName(newName);
    const renamed = this.#existing(name);
    if (newName !== name && this.#find(newName)) {
      throw new MidfeaError('BAD_DATA', `There is a class "${newName}" already. To merge the two, move the samples.`);
    }
    renamed.name = newName;
    for (const sample of this.#samplesOf(name))
      this.#samples.set(sample.id, Object.freeze({ ...sample, target: newName }));
  }

  /** Gives the ids of the samples that went with it. */
  removeClass(name: string): number[] {
    this.#drop(this.#existing(name));
    const ids = this.#samplesOf(name).map(({ id }) => id);
    for (const id of ids) this.#samples.delete(id);
    return ids;
  }

  #checkRoomFor(name: string): void {
    if (this.#classes.length === 0 && this.#samples.size > 0) throw mixedTargets();
    if (this.#classes.length >= limits.classes && !this.#find(name)) {
      throw new MidfeaError('TOO_LARGE', `A model may have ${limits.classes} classes at most.`);
    }
  }

  #find(name: Target): Class | undefined {
    return this.#classes.find((each) => each.name === name);
  }

  #existing(name: string): Class {
    const found = this.#find(name);
    if (!found) throw new MidfeaError('BAD_DATA', `There is no class "${name}". Choose one of trainer.classes.`);
    return found;
  }

  #findOrAdd(name: string): Class {
    if (!this.#find(name)) this.#classes.push({ name, declared: false, samples: 0 });
    return this.#existing(name);
  }

  #samplesOf(name: string): Sample[] {
    return this.samples.filter(({ target }) => target === name);
  }

  #leaveClass({ target }: Sample): void {
    const left = this.#find(target);
    if (left && --left.samples === 0 && !left.declared) this.#drop(left);
  }

  #drop(dropped: Class): void {
    this.#classes = this.#classes.filter((each) => each !== dropped);
  }
}

function mixedTargets(): MidfeaError {
  return new MidfeaError(
    'BAD_DATA',
    'A trainer takes class names or numbers, not both. For a class named by digits, pass a string such as "3".',
  );
}
