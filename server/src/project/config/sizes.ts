import picomatch from "picomatch";

const UNITS = ["b", "kb", "mb", "gb", "tb", "pb"];
export const SIZE = /^(\d+(?:\.\d+)?) *(b|[kmgtp]i?b)$/i;

export function bytesOf(size: string): number {
  const [, amount, unit = ""] = SIZE.exec(size.toLowerCase()) ?? [];
  return Number(amount) * (unit.includes("i") ? 1024 : 1000) ** UNITS.indexOf(unit.replace("i", ""));
}

/** Looks a table name or a path up in `[sizes]`. Of several patterns that match, the most specific wins. */
export function sizeLookup(sizes: Readonly<Record<string, number>>): (source: string) => number | undefined {
  const entries = Object.entries(sizes)
    .toSorted(([a], [b]) => specificity(b) - specificity(a))
    .map(([pattern, bytes]) => ({ bytes, matches: matcher(pattern) }));
  return (source) => entries.find((entry) => entry.matches(withoutFinalSlash(source)))?.bytes;
}

function matcher(pattern: string): (source: string) => boolean {
  const isTableName = !pattern.includes("/");
  return picomatch(withoutFinalSlash(pattern), { dot: true, nonegate: true, nocase: isTableName });
}

function specificity(pattern: string): number {
  return pattern.replaceAll(/[*?]/g, "").length;
}

function withoutFinalSlash(path: string): string {
  return path.replace(/(?<=.)\/$/, "");
}
