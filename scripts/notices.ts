import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const PACKAGE_FOLDER = /^.*node_modules\/(?:@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^licen[cs]e/i;

/** The licence of every package that one of these shipped files comes from. */
export function thirdPartyNotices(files: readonly string[]): string {
  const folders = new Set(files.flatMap((file) => PACKAGE_FOLDER.exec(file)?.[0] ?? []));
  const notices = new Set([...folders].map(notice));
  return ["sparkvet includes the following packages.", ...[...notices].toSorted()].join(`\n\n${"=".repeat(80)}\n`);
}

function notice(folder: string): string {
  const manifest: { name: string; version: string; license: string } = JSON.parse(
    readFileSync(join(folder, "package.json"), "utf8"),
  );
  // The SQL parser keeps its licence beside its .wasm file.
  const licenceFolder = manifest.name === "@guanmingchiu/sqlparser-ts" ? join(folder, "wasm") : folder;
  const licence = readdirSync(licenceFolder).find((name) => LICENCE_FILE.test(name));
  if (licence === undefined) throw new Error(`${manifest.name} is bundled but has no licence file`);
  const text = readFileSync(join(licenceFolder, licence), "utf8").trim();
  return `${manifest.name} ${manifest.version} (${manifest.license})\n\n${text}`;
}
