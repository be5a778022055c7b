import { basename, dirname, extname, relative } from "node:path";
import type { ProjectFiles } from "../analyser";
import { nearness } from "./modules";
import type { RunSummary } from "./summary";
import { languageOf } from "../../source/open";
import { Mentions } from "./mentions";

/** Files that are searched for the callers of one function, nearest first. */
const MAX_CALLER_FILES = 24;

const TEST_FILE =
  /(^|[\\/])(tests?|unittests?|testing|it)[\\/]|(^|[\\/])(test_[^\\/]*|conftest\.py)$|(_tests?\.py|(Test|Tests|Spec|Suite)\.scala)$/;

export function isTestFile(files: ProjectFiles, path: string): boolean {
  return TEST_FILE.test(relative(files.root, path));
}

/** Imports never lead to callers, so these are found by their text: they name the function, and where it lives. */
export class Callers {
  private mentions: Mentions | undefined;

  constructor(private readonly files: ProjectFiles) {}

  edited(path: string): void {
    this.mentions?.edited(path);
  }

  /** The files that may call what a run starts from. Those that reach Spark come first, and then the nearest. */
  of({ names, path }: RunSummary, reachesSpark: (path: string) => boolean): string[] {
    const { files } = this;
    const [own = "", ...outer] = names;
    const name = ["apply", "__call__"].includes(own) ? (outer[0] ?? own) : own;
    if (name === "") return [];
    const mentions = (this.mentions ??= new Mentions(
      new Set(files.list().filter((other) => !isTestFile(files, other))),
      (other) => files.read(other),
    ));
    const language = files.read(path)?.language;
    const naming = mentions.of(name);
    if (naming.every((other) => other === path)) return [];
    const homes = [...outer, basename(path, extname(path)), basename(dirname(path))];
    const namingHome = new Set(homes.flatMap((home) => mentions.of(home)));
    const rankOf = (other: string): number =>
      (reachesSpark(other) ? 2000 : 0) +
      (/spark/i.test(files.read(other)?.text ?? "") ? 1000 : 0) +
      nearness(other, path);
    return naming
      .filter(
        (other) =>
          other !== path && namingHome.has(other) && (other.endsWith(".ipynb") || languageOf(other) === language),
      )
      .map((other) => ({ other, rank: rankOf(other) }))
      .sort((a, b) => b.rank - a.rank || (a.other < b.other ? -1 : 1))
      .slice(0, MAX_CALLER_FILES)
      .map(({ other }) => other);
  }
}
