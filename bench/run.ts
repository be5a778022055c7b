// Prints sparkvet's wall time as ratios, measured in one run. Each argument is a folder to check against the floor.
import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import { buildSync } from "esbuild";
import { job, SHAPES } from "./generated";
import { sourcesUnder } from "./sources";

const ROOT = resolve(import.meta.dirname, "..");
const CHECK = [join(ROOT, "dist/cli.js"), "check", "--isolated", "--output-format", "concise"];
const FINDINGS_STATUS = 1;
const ROUNDS = 3;
const SMALL = 100;

/** The fastest of a few runs of Node, which is the one that other programs disturbed least. */
function milliseconds(args: readonly string[], cwd: string, worstStatus = 0): number {
  const times = Array.from({ length: ROUNDS }, () => {
    const start = performance.now();
    const { status, stderr } = spawnSync(process.execPath, args, { cwd, stdio: ["ignore", "ignore", "pipe"] });
    if (status === null || status > worstStatus) throw new Error(`A run in ${cwd} failed: ${stderr.toString()}`);
    return performance.now() - start;
  });
  return Math.min(...times);
}

function report(measure: string, time: number, base: number, against: string): void {
  process.stdout.write(`${measure}: ${(time / base).toFixed(1)} times ${against}\n`);
}

function checkTime(scratch: string, code: string): number {
  writeFileSync(join(scratch, "job.py"), code);
  return milliseconds([...CHECK, "job.py"], scratch, FINDINGS_STATUS);
}

const scratch = mkdtempSync(join(tmpdir(), "sparkvet-bench-"));
try {
  report("One 300-line file", checkTime(scratch, job(60)), milliseconds(["-e", "0"], scratch), "`node -e 0`");
  for (const [name, shape] of Object.entries(SHAPES))
    report(
      `Ten times the ${name}`,
      checkTime(scratch, shape(10 * SMALL)),
      checkTime(scratch, shape(SMALL)),
      "the time",
    );

  const floor = join(scratch, "floor.cjs");
  const alias = { "web-tree-sitter": createRequire(import.meta.url).resolve("web-tree-sitter") };
  buildSync({
    entryPoints: [join(import.meta.dirname, "floor.ts")],
    outfile: floor,
    bundle: true,
    platform: "node",
    alias,
  });
  for (const folder of process.argv.slice(2).map((path) => resolve(path))) {
    const time = milliseconds([...CHECK, ...sourcesUnder(folder)], folder, FINDINGS_STATUS);
    report(basename(folder), time, milliseconds([floor, join(ROOT, "grammars"), folder], folder), "the floor");
  }
} finally {
  rmSync(scratch, { recursive: true });
}
