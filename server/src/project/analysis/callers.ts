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
  /** By function name and folder. Many modules of one folder may define a `run`. */
  private readonly throughFolder = new Map<string, readonly string[]>();

  constructor(private readonly files: ProjectFiles) {}

  edited(path: string): void {
    this.mentions?.edited(path);
    this.throughFolder.clear();
  }

  /** The files that may call what a run starts from: first those that name its class or module, then its folder. */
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
    const likeliest = (homes: readonly string[], except?: string): string[] =>
      [...new Set(homes.flatMap((home) => mentions.ofBoth(name, home, except)))]
        .filter((other) => other.endsWith(".ipynb") || languageOf(other) === language)
        .map((other) => ({ other, rank: (reachesSpark(other) ? 1000 : 0) + nearness(other, path) }))
        .sort((a, b) => b.rank - a.rank || (a.other < b.other ? -1 : 1))
        .map(({ other }) => other);
    const key = `${name}\0${dirname(path)}\0${language}`;
    const loosely = this.throughFolder.get(key) ?? likeliest([basename(dirname(path))]).slice(0, MAX_CALLER_FILES + 1);
    this.throughFolder.set(key, loosely);
    const found = new Set([...likeliest([...outer, basename(path, extname(path))], path), ...loosely]);
    return [...found].filter((other) => other !== path).slice(0, MAX_CALLER_FILES);
  }
}
