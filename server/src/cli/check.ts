import { resolve } from "node:path";
import { type Config, DEFAULT_CONFIG } from "../project/config/config";
import { loadConfig } from "../project/config/load";
import type { Selection } from "../project/config/selection";
import type { Failure } from "../project/failure";
import { applicableFix, type FixLevel } from "../project/fix-loop";
import { type Checked, type Fixed, Workspace } from "../project/workspace";
import { SEVERITIES, type Severity } from "../rules/rule";
import { EXIT } from "./exit-status";
import { FORMATS } from "./formats/index";
import { patch } from "./patch";
import { checkSummary, diffSummary } from "./summary";
import { painterFor, printError, relativePath } from "./terminal";

export interface CheckOptions extends Selection {
  readonly outputFormat: keyof typeof FORMATS;
  readonly failOn: Severity;
  readonly fix?: boolean;
  readonly unsafeFixes?: boolean;
  readonly diff?: boolean;
  readonly config?: string;
  readonly isolated?: boolean;
}

/** Runs `sparkvet check` and gives its exit status. */
export function runCheck(paths: readonly string[], options: CheckOptions): number {
  const { select, ignore } = options;
  const workspace = new Workspace({ folders: [process.cwd()], config: chosenConfig(options), select, ignore });
  const discovery = workspace.discover(paths.map((path) => resolve(path)));
  const checkAll = (): (Checked | Failure)[] => discovery.files.map((path) => workspace.check(path));

  let outcomes = checkAll();
  const attempts = options.fix || options.diff ? fixAll(workspace, outcomes, options) : [];
  const fixed = attempts.filter((attempt) => attempt.kind === "fixed");
  // A fix in one file can change the findings and traces of another.
  if (fixed.length > 0 && !options.diff) outcomes = checkAll();

  const checked = outcomes.filter((outcome) => outcome.kind === "checked");
  const unchecked = [...discovery.failures, ...outcomes.filter((outcome) => outcome.kind === "failed")];
  const unfixed = attempts.filter((attempt) => attempt.kind === "failed");

  const findings = checked.flatMap((file) => file.findings);
  const output = options.diff
    ? fixed.map(patch).join("")
    : FORMATS[options.outputFormat](findings, painterFor(process.stdout));
  process.stdout.write(output);
  for (const { path, reason, stack } of unchecked) printError(`${relativePath(path)}: ${reason}`, stack);
  for (const { path, reason, stack } of unfixed) printError(`${relativePath(path)}: not fixed: ${reason}`, stack);
  const run = { checked, fixed, unchecked: unchecked.length };
  process.stderr.write(options.diff ? diffSummary(run, levelOf(options)) : checkSummary(run));

  if (unchecked.length + unfixed.length > 0) return EXIT.trouble;
  const failing = SEVERITIES.slice(SEVERITIES.indexOf(options.failOn));
  const fails = options.diff ? fixed.length > 0 : findings.some((finding) => failing.includes(finding.severity));
  return fails ? EXIT.findings : EXIT.clean;
}

function chosenConfig(options: CheckOptions): Config | undefined {
  if (options.config !== undefined) return loadConfig(resolve(options.config));
  return options.isolated ? DEFAULT_CONFIG : undefined;
}

function levelOf(options: CheckOptions): FixLevel {
  return options.unsafeFixes ? "unsafe" : "safe";
}

function fixAll(
  workspace: Workspace,
  outcomes: readonly (Checked | Failure)[],
  options: CheckOptions,
): (Fixed | Failure)[] {
  const level = levelOf(options);
  return outcomes.flatMap((outcome) => {
    if (outcome.kind === "failed" || !outcome.findings.some((finding) => applicableFix(finding, level))) return [];
    const attempt = workspace.fix(outcome.document.path, level);
    if (attempt.kind === "failed") return attempt;
    if (attempt.after === attempt.before) return [];
    return options.diff ? attempt : workspace.write(attempt);
  });
}
