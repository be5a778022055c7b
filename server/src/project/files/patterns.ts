import { sep } from "node:path";
import ignore, { type Ignore } from "ignore";
import { isWithin, portableRelative } from "./paths";

/** Patterns in the syntax of .gitignore, relative to a folder. */
export class PathPatterns {
  private readonly matcher: Ignore;

  constructor(
    private readonly folder: string,
    patterns: string | readonly string[],
  ) {
    this.matcher = ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);
  }

  /** True if left out, false if taken back by a `!` pattern, else undefined. A folder's path ends in a separator. */
  verdict(path: string): boolean | undefined {
    const way = portableRelative(this.folder, path);
    if (way === "" || !isWithin(this.folder, path)) return undefined;
    const { ignored, unignored } = this.matcher.test(path.endsWith(sep) ? `${way}/` : way);
    return ignored || unignored ? ignored : undefined;
  }
}
