import { closeSync, existsSync, openSync, readSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { dirname, join, sep } from "node:path";
import { upwardsFrom } from "../../source/paths";
import { realPathOf, resolveOnDisk } from "./letter-case";

const HEAD = Buffer.alloc(32_000);

export function repositoryOf(folder: string): string | undefined {
  return upwardsFrom(folder).find((candidate) => existsSync(join(candidate, ".git")));
}

/** The folder and those above it, as far as they can belong to one project. */
export function ownFoldersFrom(folder: string): string[] {
  const all = upwardsFrom(folder);
  return all.slice(0, all.findLastIndex((candidate) => !isShared(candidate)) + 1);
}

/** A home, temporary or root folder, or one above those. */
export function isShared(folder: string): boolean {
  const spellings = [homedir(), tmpdir(), "/tmp", "/var/tmp"].flatMap(spellingsOf);
  return dirname(folder) === folder || spellings.some((each) => each === folder || each.startsWith(folder + sep));
}

const spelt = new Map<string, readonly string[]>();

function spellingsOf(folder: string): readonly string[] {
  const spellings = spelt.get(folder) ?? (existsSync(folder) ? [resolveOnDisk(folder), realPathOf(folder)] : []);
  spelt.set(folder, spellings);
  return spellings;
}

/** The start of a file, to tell what it is. Empty if it cannot be read. */
export function headOf(path: string): string {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(path, "r");
    return HEAD.toString("utf8", 0, readSync(descriptor, HEAD));
  } catch {
    return "";
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

/** Makes a search for the nearest file of a name, which never leaves a folder's repository and reads each file once. */
export function nearestInRepository<Content>(
  name: string,
  read: (file: string) => Content,
): (folder: string) => Content | undefined {
  const byFolder = new Map<string, Content | undefined>();
  const find = (folder: string): Content | undefined => {
    if (!byFolder.has(folder)) {
      const file = join(folder, name);
      const isTop = dirname(folder) === folder || existsSync(join(folder, ".git"));
      byFolder.set(folder, existsSync(file) ? read(file) : isTop ? undefined : find(dirname(folder)));
    }
    return byFolder.get(folder);
  };
  return find;
}
