export function percentile(values: readonly number[], percent: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil((values.length * percent) / 100) - 1] ?? Number.NaN;
}

export async function milliseconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The median time of each piece of work. They take turns, so that a busy spell of the machine slows them alike. */
export async function medians(rounds: number, ...works: (() => unknown)[]): Promise<number[]> {
  const times = works.map((): number[] => []);
  for (let round = 0; round < rounds; round++)
    for (const [place, work] of works.entries()) times[place]?.push(await milliseconds(work));
  return times.map((each) => percentile(each, 50));
}

export function print(line: string): void {
  process.stdout.write(`${line}\n`);
}

export function printRatio(
  measure: string,
  [own = 0, base = 0]: readonly number[],
  against: string,
  unit = "ms",
): void {
  print(`${measure}: ${(own / base).toFixed(2)} times ${against} (${own.toFixed(0)} and ${base.toFixed(0)} ${unit})`);
}
