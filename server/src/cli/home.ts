import { fileURLToPath } from "node:url";

/** The installed package's own folder, from the bundle in its dist/. */
export const HOME = fileURLToPath(new URL("..", import.meta.url));
