import { basename, dirname, extname, relative } from "node:path";
import type { ProjectFiles } from "../analyser";
import { nearness } from "./modules";
import type { RunSummary } from "./summary";
import { languageOf } from "../../source/open";

/** Files that are searched for the callers of one function, nearest first. */
const MAX_CALLER_FILES = 24;

const TEST_FILE =
  /(^|[\\/])(tests?|unittests?|testing|it)[\\/]|(^|[\\/])(test_[^\\/]*|conftest\.py)$|(_tests?\.py|(Test|Tests|Spec|Suite)\.scala)$/;

export function isTestFile(files: ProjectFiles, path: string): boolean {
  return TEST_FILE.test(relative(files.root, path));
}

function mentions(text: string, name: string): boolean {
  for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
    if (!/\w/.test(text.charAt(at - 1) + text.charAt(at + name.length))) return true;
  }
  return false;
}

/** Imports never lead to callers, so these are found by their text: they name the function, and where it lives. */
export function possibleCallers(files: ProjectFiles, { names, path }: RunSummary): string[] {
  const [own = "", ...outer] = names;
  const name = ["apply", "__call__"].includes(own) ? (outer[0] ?? own) : own;
  if (name === "") return [];
  const stem = basename(path, extname(path));
  const homes = [...outer, stem, basename(dirname(path))];
  const language = files.read(path)?.language;
  const candidates = files.list().filter((other) => {
    if (other === path || (!other.endsWith(".ipynb") && languageOf(other) !== language) || isTestFile(files, other))
      return false;
    const text = files.read(other)?.text ?? "";
    return mentions(text, name) && homes.some((home) => mentions(text, home));
  });
  const usesSpark = (other: string): number => Number(/spark/i.test(files.read(other)?.text ?? ""));
  return candidates
    .sort((a, b) => usesSpark(b) - usesSpark(a) || nearness(b, path) - nearness(a, path))
    .slice(0, MAX_CALLER_FILES);
}
