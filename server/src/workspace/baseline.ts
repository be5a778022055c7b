import { hash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { type Anchor, type Finding, identityOf, type RawFinding, withoutRepeats } from "../engine/finding";
import type { Gap } from "../engine/gaps";
import type { Document } from "../source/document";
import { groupBy } from "../source/group-by";
import { portableRelative } from "../source/paths";
import { codeIn } from "../source/prose";
import type { Span } from "../source/span";
import { SettingsFileError, statedReason } from "./failure";
import { nearestInRepository } from "./files/disk";
import { existsIn } from "./files/letter-case";
import { replaceFile } from "./files/replace-file";

export const BASELINE_NAME = "sparkvet-baseline.txt";

const VERSION = 1;
const HEADER = /^sparkvet baseline, format (\d+)$/;
const ENTRY = /^("(?:[^"\\]|\\.)*") ([\w-]+) ([0-9a-f]+)$/;

export interface BaselineEntry {
  /** From the baseline's folder, with forward slashes. */
  readonly path: string;
  readonly rule: string;
  readonly fingerprint: string;
}

/** The findings that a team has accepted. One sorted line for each, and no counts, so that git merges two branches' changes. */
export class Baseline {
  private readonly byPath: Map<string, BaselineEntry[]>;
  private byFingerprint: Map<string, BaselineEntry[]> | undefined;

  constructor(
    readonly file: string,
    readonly entries: readonly BaselineEntry[],
  ) {
    this.byPath = groupBy(entries, ({ path }) => [path]);
  }

  static read(file: string): Baseline {
    let text: string;
    try {
      text = new TextDecoder().decode(readFileSync(file));
    } catch (error) {
      throw new SettingsFileError(file, statedReason(error) ?? String(error));
    }
    const [header = "", ...lines] = text.split(/\r?\n/).map((line) => line.trim());
    const version = Number(HEADER.exec(header)?.[1]);
    if (!version) throw new SettingsFileError(file, "not a sparkvet baseline");
    if (version > VERSION) throw new SettingsFileError(file, `baseline format ${version} needs a newer sparkvet`);
    const entries = lines.flatMap((line, index): BaselineEntry[] => {
      const [, path, rule, fingerprint] = ENTRY.exec(line) ?? [];
      if (path && rule && fingerprint) return [{ path: JSON.parse(path) as string, rule, fingerprint }];
      if (line === "") return [];
      throw new SettingsFileError(
        file,
        /^[<=>|]{7}/.test(line) ? "an unresolved merge conflict" : "not a baseline entry",
        { line: index + 2 },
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

  entryOf({ document, rule, fingerprint }: Accepted): BaselineEntry {
    return { path: this.pathOf(document.path), rule, fingerprint };
  }

  /** Each entry covers one place, so a copy of an old fault is new. */
  covered(absolute: string, places: readonly Accepted[]): Set<Accepted> {
    const path = this.pathOf(absolute);
    return matched(this.byPath.get(path) ?? this.formerEntriesOf(path, places), places);
  }

  has(absolute: string): boolean {
    return this.byPath.has(this.pathOf(absolute));
  }

  /** Those of a file that is gone, and that this one is likely to have been: it has its name, or most of its findings. */
  private formerEntriesOf(path: string, places: readonly Accepted[]): readonly BaselineEntry[] {
    this.byFingerprint ??= groupBy(this.entries, ({ fingerprint }) => [fingerprint]);
    const paths = new Set(
      places.flatMap(({ fingerprint }) => this.byFingerprint?.get(fingerprint) ?? []).map((entry) => entry.path),
    );
    const candidates = [...paths].sort().flatMap((former) => {
      const entries = this.byPath.get(former) ?? [];
      const share = matched(entries, places).size / entries.length + Number(basename(former) === basename(path));
      return share > 0.5 && !existsIn(dirname(this.file), former) ? [{ entries, share }] : [];
    });
    return candidates.sort((a, b) => b.share - a.share || b.entries.length - a.entries.length)[0]?.entries ?? [];
  }

  toString(): string {
    const lines = this.entries.map(({ path, rule, fingerprint }) => `${JSON.stringify(path)} ${rule} ${fingerprint}\n`);
    return `sparkvet baseline, format ${VERSION}\n${lines.sort().join("")}`;
  }
}

/** A place that an entry can stand for. */
type Accepted = Anchor & Pick<Finding, "fingerprint">;

function matched(entries: readonly BaselineEntry[], places: readonly Accepted[]): Set<Accepted> {
  const unused = groupBy(entries, ({ fingerprint }) => [fingerprint]);
  return new Set(places.filter((place) => unused.get(place.fingerprint)?.pop()));
}

/** The findings' own places and then those that the absorbers absorb, by file. Entries are matched in this order. */
function placesByFile(findings: readonly Finding[], absorbers: readonly RawFinding[]): Map<string, Accepted[]> {
  const absorbed = withoutRepeats(absorbers.flatMap(({ absorbs }) => absorbs))
    .sort((a, b) => a.start - b.start)
    .map((place) => ({ ...place, fingerprint: fingerprintOf(place, place.comments) }));
  return groupBy(withoutRepeats<Accepted>([...findings, ...absorbed]), ({ document }) => [document.path]);
}

/** The findings that have an entry for their own place or for one that they absorb, in the baseline of its file. */
export function acceptedAmong(
  findings: readonly Finding[],
  baselineOf: (path: string) => Baseline | undefined,
): Set<Finding> {
  const covered = new Set(
    [...placesByFile(findings, findings)]
      .flatMap(([path, places]) => [...(baselineOf(path)?.covered(path, places) ?? [])])
      .map(identityOf),
  );
  return new Set(
    findings.filter((finding) => [finding, ...finding.absorbs].some((place) => covered.has(identityOf(place)))),
  );
}

/**
 * Names a finding by what it is about, not where it is: its rule, its function, and the words of its statement. Moved
 * lines, comments, line breaks, quotes and brackets do not change it. Baselines store it, so it must stay as it is.
 */
export function fingerprintOf(finding: Anchor, comments: readonly Span[]): string {
  const { document, statement, rule, scope } = finding;
  const words =
    codeIn(document.text, statement, comments)
      .toLowerCase()
      .match(/[\p{L}\p{N}_]+/gu) ?? [];
  const marked = document.text.slice(finding.start, finding.end).replaceAll(/[^\p{L}\p{N}_]/gu, "");
  return hash("sha256", [rule, scope, marked, ...words].join(" "), "hex").slice(0, 16);
}

/** Finds the baseline that governs a folder, as a config is found, but never beyond its repository. */
export class NearestBaselines {
  private readonly byFile = new Map<string, Baseline>();

  named(file: string): Baseline {
    const baseline = this.byFile.get(file) ?? Baseline.read(file);
    this.byFile.set(file, baseline);
    return baseline;
  }

  readonly of = nearestInRepository(BASELINE_NAME, (file) => this.named(file));
}

/** What a check says of one file. */
export interface Reviewed {
  readonly document: Document;
  /** After config, suppression and baseline, in order of position. */
  readonly findings: readonly Finding[];
  /** What the baseline covers. */
  readonly accepted: readonly Finding[];
  /** The findings of other files that absorb a place in this one. */
  readonly absorbers: readonly RawFinding[];
  isEnabled(rule: string): boolean;
  /** Where the analysis did not see all that bears on this file. */
  readonly gaps: readonly Gap[];
}

/**
 * Replaces what a baseline says of the files and rules that were checked, and drops files that are gone. What this run
 * did not look at stays, as does all of a file with gaps, where a finding may only be out of sight. `prune` adds nothing.
 * The entry of an absorbed place stays until `write` gives the finding that absorbs it an entry of its own.
 */
export function updateBaseline(old: Baseline, checked: readonly Reviewed[], mode: "write" | "prune"): Baseline {
  const byPath = new Map(checked.map((file) => [old.pathOf(file.document.path), file]));
  const isSettled = ({ path, rule }: BaselineEntry): boolean => {
    const file = byPath.get(path);
    return file ? file.isEnabled(rule) && file.gaps.length === 0 : !existsIn(dirname(old.file), path);
  };
  const findings = checked.flatMap((file) => [...file.findings, ...file.accepted]);
  const written = new Set<Accepted>(mode === "write" ? findings : []);
  const absorbers = [...findings, ...checked.flatMap((file) => file.absorbers)].filter(
    ({ document, rule }) => mode === "prune" || !byPath.get(old.pathOf(document.path))?.isEnabled(rule),
  );
  const current = [...placesByFile(findings, absorbers)].flatMap(([path, places]) => {
    const covered = old.covered(path, places);
    return places.filter((place) =>
      covered.has(place) ? !old.has(path) || isSettled(old.entryOf(place)) : written.has(place),
    );
  });
  const updated = new Baseline(old.file, [
    ...old.entries.filter((entry) => !isSettled(entry)),
    ...current.map((place) => old.entryOf(place)),
  ]);
  if (existsSync(old.file)) replaceFile(old.file, readFileSync(old.file, "utf8"), updated.toString());
  else writeFileSync(old.file, updated.toString(), { flag: "wx" });
  return updated;
}
