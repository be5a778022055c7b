import { dirname } from "node:path";
import { type Config, DEFAULT_CONFIG } from "./config";
import { configIn } from "./load";

/** Finds the config that governs a folder. Configs are not merged: the nearest one is all that counts. */
export class NearestConfigs {
  private readonly byFolder = new Map<string, Config>();

  of(folder: string): Config {
    let config = this.byFolder.get(folder);
    if (!config) {
      const parent = dirname(folder);
      config = configIn(folder) ?? (parent === folder ? DEFAULT_CONFIG : this.of(parent));
      this.byFolder.set(folder, config);
    }
    return config;
  }
}
