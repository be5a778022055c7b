import type { Client } from "./client";
import type { OpenFiles } from "./open-files";
import type { Settings } from "./settings";

/** What every answer to the editor may depend on. */
export interface Session {
  readonly files: OpenFiles;
  readonly client: Client;
  readonly settings: Settings;
}
