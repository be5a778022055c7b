import { dirname, join } from "node:path";
import { startParsers } from "../languages/parsers";

/** The installed package's own folder, from the bundle in its dist/. */
export const HOME = dirname(import.meta.dirname);

/** Call once, before anything is checked. */
export function startAnalysis(): Promise<void> {
  return startParsers(join(HOME, "grammars"));
}
