import type { Module } from "../ir/nodes";
import type { Document } from "../source/document";
import type { Span } from "../source/span";
import type { Target } from "../spark/target";
import { isTestFile, possibleCallers } from "./analysis/callers";
import { moduleOf, Modules } from "./analysis/modules";
import { type RunSummary, summarise } from "./analysis/summary";
import { verdict } from "./analysis/verdict";
import type { Sighting } from "./finding";
import { Relevance } from "./analysis/relevance";
import { type Entry, runsOf } from "../lineage/runs";
import { RULES } from "../rules/index";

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
  /** Parses and evaluates also what cannot reach Spark. It must change no finding. */
  readonly exhaustive?: boolean;
  /** The bytes that the config declares for a table name or a path. */
  sizeOf(source: string): number | undefined;
}

export interface Analysis {
  /** Of every rule, in order of position, before config and suppression apply. */
  readonly findings: readonly Sighting[];
  readonly comments: readonly Span[];
  readonly syntaxErrors: number;
}

const NOTHING: Analysis = { findings: [], comments: [], syntaxErrors: 0 };

/** Callers of callers that are consulted for one finding. */
const MAX_CALLER_DEPTH = 3;

/** A file's findings depend on the project and not on what else is being checked, so one file agrees with all. */
export class Analyser {
  private modules: Modules;
  private relevance: Relevance;
  private summaries = new WeakMap<Document, readonly RunSummary[]>();

  constructor(
    private readonly files: ProjectFiles,
    private readonly options: AnalysisOptions,
  ) {
    this.modules = new Modules(files, options);
    this.relevance = new Relevance(files, this.modules);
  }

  /** `document` stands in for the file at its path, whatever `files` holds there. */
  analyse(document: Document): Analysis {
    if (this.files.read(document.path)?.text !== document.text) return this.standingIn(document).analyse(document);
    if (!this.options.exhaustive && !this.relevance.mayHaveFindings(document)) return NOTHING;
    const module = moduleOf(this.files.read(document.path) ?? document);
    const found = verdict(document.path, this.runsThrough(module));
    const isTest = isTestFile(this.files, document.path);
    return {
      findings: found
        .filter(({ rule }) => !isTest || !RULES.some(({ name, skipsTests }) => name === rule && skipsTests))
        .map((finding) => ({ ...finding, document, ...(isTest && { inTest: true, severity: "info" }) })),
      comments: module.comments,
      syntaxErrors: module.syntaxErrors.length,
    };
  }

  /** The lineage of the file's top level, and of each function and class in it on its own. Empty without Spark. */
  lineagesOf(document: Document): Entry[] {
    return this.relevance.mayHaveFindings(document) ? runsOf(moduleOf(document), this.modules) : [];
  }

  /** Forgets what was derived from other files. Call it when any file changes. */
  invalidate(): void {
    this.modules = new Modules(this.files, this.options);
    this.relevance = new Relevance(this.files, this.modules);
    this.summaries = new WeakMap();
  }

  private standingIn(document: Document): Analyser {
    const { files } = this;
    const read = (path: string): Document | undefined => (path === document.path ? document : files.read(path));
    return new Analyser({ root: files.root, list: () => files.list(), read }, this.options);
  }

  private runsOf(module: Module): readonly RunSummary[] {
    const runs = this.summaries.get(module.document) ?? summarise(module, this.modules);
    this.summaries.set(module.document, runs);
    return runs;
  }

  /** The module's own runs, and those of other files that call a function whose findings depend on its callers. */
  private runsThrough(module: Module): RunSummary[] {
    const runs = new Set(this.runsOf(module));
    let open = [...runs].filter((run) => run.dependsOnCallers);
    for (let depth = 0; depth < MAX_CALLER_DEPTH && open.length > 0; depth++) {
      const keys = open.map(({ key }) => key);
      const paths = new Set(
        open.flatMap((run) => possibleCallers(this.files, run, (path) => this.relevance.reachesSpark(path))),
      );
      const others = [...paths]
        .sort()
        .flatMap((path) => this.modules.load(path) ?? [])
        .flatMap((other) => this.runsOf(other));
      const callers = others.filter((run) => !runs.has(run) && keys.some((key) => run.entered.has(key)));
      for (const run of callers) runs.add(run);
      open = callers.filter((run) => run.dependsOnCallers);
    }
    return [...runs];
  }
}
