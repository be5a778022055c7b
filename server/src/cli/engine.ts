import { existsSync, statSync } from "node:fs";
import { startAnalysis } from "../workspace/home";
import { setFlags } from "./v8-flags";

/** Less code than this is checked before V8 could optimise the parser, and Node waits for that before it exits. */
const SHORT_RUN_BYTES = 300_000;

function isShortRun(files: readonly string[]): boolean {
  let bytes = 0;
  return files.every((file) => (bytes += existsSync(file) ? statSync(file).size : 0) < SHORT_RUN_BYTES);
}

/** Starts the analysis for one check of `files`. */
export async function startFor(files: readonly string[]): Promise<void> {
  setFlags(isShortRun(files) ? "plain" : "optimised");
  await startAnalysis();
  // The grammars and the SQL parser load later. Their huge functions take 100 MB to optimise, and gain little.
  setFlags("plain");
}
