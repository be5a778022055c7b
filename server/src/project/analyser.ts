import type { Document } from "../source/document";
import type { Span } from "../source/span";
import type { Target } from "../spark/target";
import type { Finding } from "./finding";

/** The files of one project, as the analysis may look into them. Paths are absolute. */
export interface ProjectFiles {
  readonly root: string;
  /** Every source file that is not excluded, sorted. */
  list(): readonly string[];
  /** The same object for as long as the content is the same; undefined if missing or unreadable. */
  read(path: string): Document | undefined;
}

export interface AnalysisOptions {
  readonly target: Target;
  /** The bytes that the config declares for a table name or a path. */
  sizeOf(source: string): number | undefined;
}

export interface Analysis {
  /** Of every rule, in order of position, before config and suppression apply. */
  readonly findings: readonly Finding[];
  readonly comments: readonly Span[];
  readonly syntaxErrors: number;
}

export declare class Analyser {
  constructor(files: ProjectFiles, options: AnalysisOptions);
  /** `document` stands in for the file at its path, whatever `files` holds there. */
  analyse(document: Document): Analysis;
  /** Forgets what was derived from other files. Call it when any file changes. */
  invalidate(): void;
}
