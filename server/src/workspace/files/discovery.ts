import { type Dirent, existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { MAX_SCRIPT_BYTES } from "../../limits";
import { launchFormatOf, startsSpark } from "../../source/launch";
import { languageOf } from "../../source/open";
import { isWithin, upwardsFrom } from "../../source/paths";
import { ConfigError, type Failure, failure } from "../failure";
import { ownFoldersFrom, repositoryOf } from "./disk";
import { Folders } from "./folders";
import { PathPatterns } from "./patterns";
import { isEnvironment, isSkippedByName } from "./skipped-folders";

export interface Discovery {
  /** Sorted, each once. */
  readonly files: readonly string[];
  readonly failures: readonly Failure[];
}

/**
 * The source files in and among `paths`. What the user names is taken even if git ignores it; `isExcluded` holds for
 * everything. Links to folders are not followed unless they are named, so no cycle can arise.
 */
export function discover(
  paths: readonly string[],
  isExcluded: (path: string) => boolean,
  isSought = isSource,
  folders: Folders = new Folders(),
): Discovery {
  const files = new Set<string>();
  const failures: Failure[] = [];

  function guarded(path: string, visit: () => void): void {
    try {
      visit();
    } catch (error) {
      if (error instanceof ConfigError) throw error;
      failures.push(failure(path, error));
    }
  }

  function walk(start: string, folder: string, inherited: readonly PathPatterns[]): void {
    const entries = folders.entriesOf(folder);
    const holds = (name: string): boolean => entries.some((entry) => entry.name === name);
    if (folder !== start && isEnvironment(holds)) return;
    const prefix = join(folder, sep);
    const gitignores = [...(holds(".gitignore") ? gitignoreIn(folder) : []), ...(holds(".git") ? [] : inherited)];
    const isWanted = (path: string): boolean => !isIgnored(gitignores, path) && !isExcluded(path);
    for (const entry of entries) {
      const path = prefix + entry.name;
      if (entry.isDirectory()) {
        if (isSkippedByName(folder, entry.name) || !isWanted(path + sep)) continue;
        guarded(path, () => walk(start, path, gitignores));
      } else if (isSought(path) && isWanted(path) && isDistinctFile(entry, path, start) && !isOtherScript(path)) {
        files.add(path);
      }
    }
  }

  for (const path of paths) {
    guarded(path, () => {
      if (statSync(path).isDirectory()) walk(path, path, gitignoresAbove(path));
      else if (!isExcluded(path) && !isOtherScript(path)) files.add(path);
    });
  }
  return { files: [...files].toSorted(), failures };
}

export function isSource(path: string): boolean {
  return (languageOf(path) ?? launchFormatOf(path)) !== undefined;
}

/** A shell script that does not start Spark, or that we may not read, is no concern of ours. */
function isOtherScript(path: string): boolean {
  if (launchFormatOf(path) !== "shell") return false;
  try {
    return statSync(path).size > MAX_SCRIPT_BYTES || !startsSpark(readFileSync(path, "utf8"));
  } catch {
    return true;
  }
}

/** A link counts unless it dangles, as editors' lock files do, or the same walk also reaches its target. */
function isDistinctFile(entry: Dirent, path: string, start: string): boolean {
  if (!entry.isSymbolicLink()) return entry.isFile();
  if (!existsSync(path) || !statSync(path).isFile()) return false;
  const target = realpathSync(path);
  return !(isSource(target) && isWithin(realpathSync(start), target));
}

/** `gitignores` is nearest first, and the nearest that has a say decides. */
function isIgnored(gitignores: readonly PathPatterns[], path: string): boolean {
  for (const patterns of gitignores) {
    const verdict = patterns.ownVerdict(path);
    if (verdict !== undefined) return verdict;
  }
  return false;
}

function gitignoreIn(folder: string): PathPatterns[] {
  const path = join(folder, ".gitignore");
  return existsSync(path) ? [new PathPatterns(folder, readFileSync(path, "utf8"))] : [];
}

/** Without those that ignore the folder, or one on the way to it: the user has named it. */
function gitignoresAbove(folder: string): PathPatterns[] {
  const repository = repositoryOf(folder);
  const way = repository ? upwardsFrom(folder).filter((above) => isWithin(repository, above)) : ownFoldersFrom(folder);
  let gitignores: PathPatterns[] = [];
  for (const step of way.toReversed()) {
    if (isIgnored(gitignores, step + sep)) gitignores = gitignores.filter((each) => !each.ownVerdict(step + sep));
    if (step !== folder) gitignores.unshift(...gitignoreIn(step));
  }
  return gitignores;
}
