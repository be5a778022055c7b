import { basename, dirname, extname, relative } from "node:path";
import type { ProjectFiles } from "../analyser";
import { nearness } from "./modules";
import type { RunSummary } from "./summary";
import { languageOf } from "../../source/open";
import type { Document } from "../../source/document";

/** Files that are searched for the callers of one function, nearest first. */
const MAX_CALLER_FILES = 24;

const TEST_FILE =
  /(^|[\\/])(tests?|unittests?|testing|it)[\\/]|(^|[\\/])(test_[^\\/]*|conftest\.py)$|(_tests?\.py|(Test|Tests|Spec|Suite)\.scala)$/;

export function isTestFile(files: ProjectFiles, path: string): boolean {
  return TEST_FILE.test(relative(files.root, path));
}

const wordsByDocument = new WeakMap<Document, ReadonlySet<string>>();

function mentions(document: Document, name: string): boolean {
  const words = wordsByDocument.get(document) ?? new Set(document.text.match(/[\w\u0080-\uffff]+/g));
  wordsByDocument.set(document, words);
  return /^\w+$/.test(name) ? words.has(name) : document.text.includes(name);
}

/** Imports never lead to callers, so these are found by their text: they name the function, and where it lives. */
export function possibleCallers(
  files: ProjectFiles,
  { names, path }: RunSummary,
  reachesSpark: (path: string) => boolean,
): string[] {
  const [own = "", ...outer] = names;
  const name = ["apply", "__call__"].includes(own) ? (outer[0] ?? own) : own;
  if (name === "") return [];
  const homes = [...outer, basename(path, extname(path)), basename(dirname(path))];
  const language = files.read(path)?.language;
  const candidates = files.list().filter((other) => {
    if (other === path || (!other.endsWith(".ipynb") && languageOf(other) !== language)) return false;
    const document = reachesSpark(other) ? files.read(other) : undefined;
    return (
      document &&
      mentions(document, name) &&
      homes.some((home) => mentions(document, home)) &&
      !isTestFile(files, other)
    );
  });
  const namesSpark = (other: string): number => Number(/spark/i.test(files.read(other)?.text ?? ""));
  const ranked = candidates.map((other) => ({ other, rank: namesSpark(other) * 1000 + nearness(other, path) }));
  return ranked
    .sort((a, b) => b.rank - a.rank)
    .slice(0, MAX_CALLER_FILES)
    .map(({ other }) => other);
}
