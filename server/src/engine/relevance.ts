import type { Document } from "../source/document";
import { groupBy } from "../source/group-by";
import { launchFormatOf } from "../source/launch";
import { namesUs } from "./comments";
import type { Modules } from "./modules";
import { plain } from "./keeping";
import type { Query } from "./queries";
import type { TrackedFiles } from "./tracked-files";
import { showsActions, showsSpark } from "./signs";

type Search = (path: string) => boolean;

/** Answers whether a file, or any that it leads to, passes a test. Each file is looked at once for all who ask. */
function reaching(passes: Search, next: (path: string) => readonly string[]): Search {
  const answers = new Map<string, boolean>();
  return (start) => {
    const cameFrom = new Map<string, string | undefined>([[start, undefined]]);
    for (const path of cameFrom.keys()) {
      const known = answers.get(path);
      if (known === false) continue;
      if (known ?? passes(path)) {
        for (let step: string | undefined = path; step !== undefined; step = cameFrom.get(step))
          answers.set(step, true);
        return true;
      }
      for (const other of next(path)) if (!cameFrom.has(other)) cameFrom.set(other, path);
    }
    for (const path of cameFrom.keys()) answers.set(path, false);
    return false;
  };
}

/**
 * Tells from text alone which files cannot have a finding, so that they are never parsed. It errs towards parsing:
 * a file counts if it shows Spark, reaches a file that does, or could be handed a frame by one and act on it.
 */
export class Relevance {
  readonly isUsedBySpark: Query<boolean>;
  private readonly showsSpark: Query<boolean | undefined>;
  private readonly leadsToSpark: Query<boolean>;
  private readonly mayActOnFrames: Query<boolean>;
  private readonly usersOf: (path: string) => readonly string[];

  constructor(files: TrackedFiles, { filesUsedBy }: Modules) {
    const { queries } = files;
    const users = queries.perRevision(() => groupBy(files.list(), filesUsedBy));
    this.usersOf = (path) => users().get(path) ?? [];
    const search = (passes: (path: string) => unknown, next: (path: string) => readonly string[]): Search => {
      const current = queries.perRevision(() => reaching((path) => passes(path) === true, next));
      return (path) => current()(path);
    };
    const asQuery = (name: string, answer: Search): Query<boolean> =>
      queries.define("sweeping", name, plain<boolean>(), answer);
    this.showsSpark = files.fact("shows Spark", showsSpark);
    const reachesSpark = search(this.showsSpark, filesUsedBy);
    const reachesActions = search(files.fact("shows actions", showsActions), filesUsedBy);
    const isUsedBySpark = search(reachesSpark, this.usersOf);
    this.leadsToSpark = asQuery("leads to Spark", reachesSpark);
    this.isUsedBySpark = asQuery("is used by Spark", isUsedBySpark);
    this.mayActOnFrames = asQuery("may act on frames", (path) => reachesActions(path) && isUsedBySpark(path));
  }

  reachesSpark(path: string): boolean {
    return this.showsSpark(path) === true || this.leadsToSpark(path);
  }

  mayHaveFindings(document: Document): boolean {
    const { path } = document;
    if (launchFormatOf(path)) return document.cells.length > 0;
    // A suppression that suppresses nothing is a finding anywhere.
    return this.reachesSpark(path) || namesUs(document) || this.mayActOnFrames(path);
  }

  /** The files that import, name or run their way to this one. No other can call into it. For a sweeping query. */
  leadingTo(path: string): ReadonlySet<string> {
    const found = new Set([path]);
    for (const each of found) for (const user of this.usersOf(each)) found.add(user);
    return found;
  }
}
