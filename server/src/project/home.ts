import { dirname, join } from "node:path";

/** The installed package's own folder, from the bundle in its dist/. */
export const HOME = dirname(import.meta.dirname);
export const GRAMMARS = join(HOME, "grammars");
