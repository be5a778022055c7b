import { spawnSync } from "node:child_process";
import { join } from "node:path";
import type { JsonFinding } from "../../src/cli/formats/json";
import { scratch } from "./scratch";

export const REPOSITORY = join(import.meta.dirname, "../../..");
export const GRAMMARS = join(REPOSITORY, "grammars");
export const CLI = join(REPOSITORY, "dist/cli.js");

// Every process that a test starts inherits it, and leaves the answers in the user's own cache alone.
process.env["SPARKVET_CACHE_DIR"] = scratch();

export interface Run {
  readonly status: number | null;
  readonly stdout: string;
  readonly stderr: string;
}

/** Runs the built command line. */
export function sparkvet(cwd: string, args: readonly string[], env: NodeJS.ProcessEnv = {}): Run {
  return spawnSync(process.execPath, [CLI, ...args], {
    cwd,
    encoding: "utf8",
    env: { ...process.env, FORCE_COLOR: undefined, NO_COLOR: undefined, ...env },
  });
}

export function findingsIn(cwd: string, ...args: string[]): JsonFinding[] {
  const findings: JsonFinding[] = JSON.parse(sparkvet(cwd, ["check", "--output-format", "json", ...args]).stdout);
  return findings;
}
