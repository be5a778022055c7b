import { existsSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { groupBy } from "../../source/group-by";
import { ConfigError } from "../config/config-error";
import { statedReason } from "../failure";
import { portableRelative } from "../files/paths";
import type { Finding } from "../finding";

export const BASELINE_NAME = "sparkvet-baseline.txt";

const VERSION = 1;
const HEADER = /^sparkvet baseline, format (\d+)$/;
const ENTRY = /^("(?:[^"\\]|\\.)*") ([\w-]+) ([0-9a-f]+)$/;

export interface Entry {
  /** From the baseline's folder, with forward slashes. */
  readonly path: string;
  readonly rule: string;
  readonly fingerprint: string;
}

/** The findings that a team has accepted. One sorted line for each, and no counts, so that git merges two branches' changes. */
export class Baseline {
  private readonly byPath: Map<string, Entry[]>;

  constructor(
    readonly file: string,
    readonly entries: readonly Entry[],
  ) {
    this.byPath = groupBy(entries, ({ path }) => [path]);
  }

  static read(file: string): Baseline {
    let text: string;
    try {
      text = new TextDecoder().decode(readFileSync(file));
    } catch (error) {
      throw new ConfigError(`${file}: ${statedReason(error) ?? String(error)}`);
    }
    const [header = "", ...lines] = text.split(/\r?\n/).map((line) => line.trim());
    const version = Number(HEADER.exec(header)?.[1]);
    if (!version) throw new ConfigError(`${file}: not a sparkvet baseline`);
    if (version > VERSION) throw new ConfigError(`${file}: baseline format ${version} needs a newer sparkvet`);
    const entries = lines.flatMap((line, index): Entry[] => {
      const [, path, rule, fingerprint] = ENTRY.exec(line) ?? [];
      if (path && rule && fingerprint) return [{ path: JSON.parse(path) as string, rule, fingerprint }];
      if (line === "") return [];
      throw new ConfigError(
        `${file}:${index + 2}: ${/^[<=>|]{7}/.test(line) ? "an unresolved merge conflict" : "not a baseline entry"}`,
      );
    });
    return new Baseline(file, entries);
  }

  /** One that is there must be a baseline, so that a slip on the command line overwrites nothing else. */
  static readOrStart(file: string): Baseline {
    return existsSync(file) && readFileSync(file).length > 0 ? Baseline.read(file) : new Baseline(file, []);
  }

  pathOf(absolute: string): string {
    return portableRelative(dirname(this.file), absolute);
  }

  entryOf({ document, rule, fingerprint }: Accepted): Entry {
    return { path: this.pathOf(document.path), rule, fingerprint };
  }

  /** Each entry covers one finding, so a copy of an old fault is new. */
  covered<T extends Accepted>(absolute: string, findings: readonly T[]): Set<T> {
    const unused = groupBy(this.byPath.get(this.pathOf(absolute)) ?? [], ({ fingerprint }) => [fingerprint]);
    return new Set(findings.filter((finding) => unused.get(finding.fingerprint)?.pop()));
  }

  toString(): string {
    const lines = this.entries.map(({ path, rule, fingerprint }) => `${JSON.stringify(path)} ${rule} ${fingerprint}\n`);
    return `sparkvet baseline, format ${VERSION}\n${lines.sort().join("")}`;
  }
}

type Accepted = Pick<Finding, "document" | "rule" | "fingerprint">;
