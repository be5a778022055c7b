import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { Baseline, BASELINE_NAME } from "./baseline";

/** Finds the baseline that governs a folder, as a config is found, but never beyond its repository. */
export class NearestBaselines {
  private readonly byFolder = new Map<string, Baseline | undefined>();
  private readonly byFile = new Map<string, Baseline>();

  named(file: string): Baseline {
    const baseline = this.byFile.get(file) ?? Baseline.read(file);
    this.byFile.set(file, baseline);
    return baseline;
  }

  of(folder: string): Baseline | undefined {
    if (!this.byFolder.has(folder)) {
      const file = join(folder, BASELINE_NAME);
      const isTop = dirname(folder) === folder || existsSync(join(folder, ".git"));
      this.byFolder.set(folder, existsSync(file) ? this.named(file) : isTop ? undefined : this.of(dirname(folder)));
    }
    return this.byFolder.get(folder);
  }
}
