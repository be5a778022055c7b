import { readdirSync } from "node:fs";
import { join } from "node:path";

export function sourcesUnder(folder: string): string[] {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && /\.(py|scala)$/.test(entry.name))
    .map((entry) => join(entry.parentPath, entry.name));
}
