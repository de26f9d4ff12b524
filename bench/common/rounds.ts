// Timing that is fair on a noisy machine. It runs in Node and in pages.

export function median(values: number[]): number {
  const sorted = [...values].sort((a, b) => a - b);
  return ((sorted[(sorted.length - 1) >> 1] ?? NaN) + (sorted[sorted.length >> 1] ?? NaN)) / 2;
}

export async function millisecondsOf(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The mean time of calls repeated for a while, as one call may be shorter than a page's clock can tell. */
export async function millisecondsPerCall(work: () => unknown, duration = 100): Promise<number> {
  const start = performance.now();
  let calls = 0;
  do {
    await work();
    calls++;
  } while (performance.now() - start < duration);
  return (performance.now() - start) / calls;
}

export interface RoundOptions {
  rounds?: number;
  /** Rounds that come first and are dropped, in which the compiler optimises. */
  warmUp?: number;
}

/** Each contender's results, from rounds in which all take turns, so that a slow spell falls on all alike. */
export async function takeTurns<Name extends string, Result>(
  contenders: Record<Name, () => Promise<Result>>,
  { rounds = 11, warmUp = 3 }: RoundOptions = {},
): Promise<Record<Name, Result[]>> {
  const names = Object.keys(contenders) as Name[];
  const results = Object.fromEntries(names.map((name) => [name, [] as Result[]])) as Record<Name, Result[]>;
  for (let round = -warmUp; round < rounds; round++) {
    for (const name of names) {
      const result = await contenders[name]();
      if (round >= 0) results[name].push(result);
    }
  }
  return results;
}

/** The median of each contender's figure over such rounds. */
export async function race<Name extends string>(
  contenders: Record<Name, () => Promise<number>>,
  options?: RoundOptions,
): Promise<Record<Name, number>> {
  const results = Object.entries<number[]>(await takeTurns(contenders, options));
  return Object.fromEntries(results.map(([name, figures]) => [name, median(figures)])) as Record<Name, number>;
}
