/** One measured figure. Each `NAME.bench.ts` default-exports a function that returns some. */
export interface Figure {
  what: string;
  value: number;
  unit: string;
  /** What it should be, in words, and whether it is. */
  target?: { text: string; met: boolean };
}

export function under(limit: number, figure: Figure): Figure {
  return { ...figure, target: { text: `under ${limit}`, met: figure.value < limit } };
}

export function atLeast(limit: number, figure: Figure): Figure {
  return { ...figure, target: { text: `at least ${limit}`, met: figure.value >= limit } };
}

export function percentile(values: number[], percent: number) {
  const sorted = values.toSorted((a, b) => a - b);
  return sorted[Math.min(sorted.length - 1, Math.floor(sorted.length * percent / 100))];
}

/** Milliseconds. */
export async function time(work: () => unknown) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median of several runs, in milliseconds. */
export async function medianTime(runs: number, work: (run: number) => unknown) {
  const times = [];
  for (let run = 0; run < runs; run++) times.push(await time(() => work(run)));
  return percentile(times, 50);
}
