import { statSync } from "node:fs";

export type SetFlags = (flags: string) => void;

/** Less code than this is checked before V8 could optimise the parsers, and Node waits for that before it exits. */
const SHORT_RUN_BYTES = 300_000;

const ALWAYS = [
  // The evaluator's functions all call one another. Inlining more than the smallest doubles the compiler's work, and gains less than that.
  "--max-inlined-bytecode-size-cumulative=0",
  // A run calls a small part of the SQL parser.
  "--wasm-lazy-validation",
  // Otherwise garbage may grow to thrice what is alive.
  "--heap-growing-percent=50",
];
const SHORT_RUN = ["--no-wasm-dynamic-tiering", "--no-wasm-tier-up"];

/** The bytes in these files, counted no further than `enough`. */
export function bytesIn(files: readonly string[], enough: number): number {
  let bytes = 0;
  for (const file of files) if (bytes < enough) bytes += statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  return bytes;
}

/** V8's defaults suit a process that lives for minutes. These suit one check of `files`; set them before any parsing. */
export function flagsFor(files: readonly string[]): string {
  return [...ALWAYS, ...(bytesIn(files, SHORT_RUN_BYTES) < SHORT_RUN_BYTES ? SHORT_RUN : [])].join(" ");
}
