import { basename, dirname, isAbsolute, resolve } from "node:path";
import {
  type Location,
  type NotebookDocument,
  NotebookCellKind,
  type Position,
  Range,
} from "vscode-languageserver/node";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import { CLOSED_CELL_SCHEME } from "../../../protocol/places";
import type { Place } from "../engine/finding";
import { type Completion, completionAt } from "../insight/columns/completion";
import { Insight } from "../insight/insight";
import type { MeasuredCall } from "../insight/measured";
import type { Profile } from "../measurements/profile";
import type { Severity } from "../rules/rule";
import type { StoredNotebook } from "../source/notebooks/jupyter";
import { isWithin } from "../source/paths";
import { type Failure, SettingsFileError } from "../workspace/failure";
import { discover, type Discovery } from "../workspace/files/discovery";
import type { Settled } from "../workspace/fix-loop";
import type { ReadProgress } from "../workspace/profiling";
import { atLeast } from "../workspace/triage";
import { type Checked, type Traced, unlessMisconfigured, Workspace } from "../workspace/workspace";
import { rangeOf } from "./ranges";
import { pathOfUri } from "./uris";

/** A file as the editor holds it: one text document, or one for each cell of a notebook. */
export interface OpenFile {
  readonly uri: string;
  readonly path: string;
  readonly isNotebook: boolean;
  /** A cell whose text the editor does not send has none. */
  readonly parts: readonly (TextDocument | undefined)[];
}

/** One text document of a file that has been checked. */
export interface View {
  readonly file: OpenFile;
  readonly part: TextDocument;
  readonly checked: Checked;
  /** In the text of the whole file. */
  readonly offsetAt: (position: Position) => number;
}

export interface Unchecked extends Failure {
  /** The cause lies in another file, and is shown there. */
  readonly isMisconfigured?: true;
}

/** Stands in for a workspace folder where there is none. It holds no files, so none are searched. */
const NO_FOLDER = resolve("/sparkvet-untitled");

/** How long a check goes on before the editor's other messages get a turn. */
const TURN_MS = 20;

/** The editor's files, and what is known about their current text. */
export class OpenFiles {
  private readonly workspace = new Workspace();
  private readonly files = new Map<string, OpenFile>();
  /** Emptied at every change, since any file can bear on any other. */
  private readonly outcomes = new Map<OpenFile, Checked | Unchecked | undefined>();
  private readonly preparations = new Map<OpenFile, Iterator<void>>();

  private readonly traces = new WeakMap<Checked, Traced | Failure>();
  private readonly insights = new WeakMap<Traced, Insight>();
  /** Those that have governed a check. */
  private readonly baselines = new Set<string | undefined>();
  private minSeverity: Severity = "info";
  folders: readonly string[] = [];

  /** The editor can open a cell of a closed notebook. */
  linksClosedCells = false;

  constructor(
    private readonly log: (message: string) => void,
    private readonly misconfigured: (error: SettingsFileError, path: string) => void,
  ) {}

  uris(): string[] {
    return [...this.files.keys()];
  }

  /** The file with this URI, or the notebook that has a cell with it. */
  find(uri: string): OpenFile | undefined {
    return this.files.get(uri) ?? [...this.files.values()].find(({ parts }) => parts.some((part) => part?.uri === uri));
  }

  isOpen(path: string): boolean {
    return [...this.files.values()].some((file) => file.path === path);
  }

  isBaseline(path: string): boolean {
    return this.baselines.has(path);
  }

  /** Every source file in the workspace's folders. A bad config excludes nothing, so that a check runs into it. */
  discover(): Discovery {
    return discover(this.folders, (path) => unlessMisconfigured(() => this.workspace.isExcluded(path)) ?? false);
  }

  update(document: TextDocument): void {
    const { uri, languageId } = document;
    const path = this.pathOf(uri);
    if (path === undefined) return;
    this.files.set(uri, { uri, path, isNotebook: false, parts: [document] });
    this.workspace.setBuffer(
      path,
      document.getText(),
      languageId === "python" || languageId === "scala" ? languageId : undefined,
    );
    this.changed();
  }

  /** The analysis reads it as the .ipynb that it would be saved as, so that it agrees with the command line. */
  updateNotebook(notebook: NotebookDocument, parts: readonly (TextDocument | undefined)[]): void {
    const { uri, cells } = notebook;
    const path = this.pathOf(uri);
    if (!path?.toLowerCase().endsWith(".ipynb")) return;
    const saved: StoredNotebook | undefined = notebook.metadata;
    const stored: StoredNotebook = {
      metadata: saved?.metadata,
      cells: cells.map(({ kind }, place) => ({
        cell_type: kind === NotebookCellKind.Code ? "code" : "markdown",
        source: parts[place]?.getText() ?? "",
        metadata: { vscode: { languageId: parts[place]?.languageId } },
      })),
    };
    this.files.set(uri, { uri, path, isNotebook: true, parts });
    this.workspace.setBuffer(path, JSON.stringify(stored));
    this.changed();
  }

  close(uri: string): void {
    const file = this.files.get(uri);
    if (!file) return;
    this.files.delete(uri);
    this.workspace.closeBuffer(file.path);
    this.changed();
  }

  setFolders(uris: readonly string[]): void {
    this.folders = uris.filter((uri) => URI.parse(uri).scheme === "file").map(pathOfUri);
    this.workspace.diskChanged();
    this.changed();
  }

  /** What is below it is neither shown nor fixed. */
  setMinSeverity(severity: Severity): void {
    this.minSeverity = severity;
    this.changed();
  }

  diskChanged(): void {
    this.workspace.diskChanged();
    this.changed();
  }

  private changed(): void {
    this.outcomes.clear();
    this.preparations.clear();
  }

  /** Works towards a file's outcome for a moment, and says whether there is more to do. */
  prepare(uri: string): boolean {
    const file = this.find(uri);
    if (!file || this.outcomes.has(file)) return false;
    const steps = this.preparations.get(file) ?? this.workspace.preparing(file.path);
    this.preparations.set(file, steps);
    const end = performance.now() + TURN_MS;
    while (!steps.next().done) if (performance.now() > end) return true;
    return false;
  }

  /** Undefined for a file that the config excludes. */
  outcome(file: OpenFile): Checked | Unchecked | undefined {
    if (!this.outcomes.has(file)) this.outcomes.set(file, this.check(file.path));
    return this.outcomes.get(file);
  }

  view(uri: string): View | undefined {
    const file = this.find(uri);
    const place = file?.parts.findIndex((part) => part?.uri === uri) ?? -1;
    const part = file?.parts[place];
    const checked = file && this.outcome(file);
    if (!file || !part || checked?.kind !== "checked") return undefined;
    const start = checked.document.sources[place]?.start ?? 0;
    return { file, part, checked, offsetAt: (position) => start + part.offsetAt(position) };
  }

  insight(file: OpenFile): Insight | undefined {
    const traced = this.trace(file);
    if (traced && !this.insights.has(traced)) this.insights.set(traced, new Insight(traced, this.workspace));
    return traced && this.insights.get(traced);
  }

  /** It checks nothing, since the text is about to change. */
  completion(uri: string, position: Position): Completion | undefined {
    const file = this.find(uri);
    const place = file?.parts.findIndex((part) => part?.uri === uri) ?? -1;
    const part = file?.parts[place];
    if (!file || !part || unlessMisconfigured(() => this.workspace.isExcluded(file.path)) !== false) return undefined;
    const document = this.workspace.open(file.path);
    if ("kind" in document) return undefined;
    // It tries other texts, which outdates what has been prepared.
    this.preparations.clear();
    const found = completionAt(
      this.workspace,
      document,
      (document.sources[place]?.start ?? 0) + part.offsetAt(position),
    );
    if (!found || !("kind" in found)) return found;
    if (found.stack !== undefined) this.log(`${file.path}: ${found.stack}`);
    return undefined;
  }

  measured(file: OpenFile): readonly MeasuredCall[] {
    return this.insight(file)?.measured ?? [];
  }

  /** Matches a log to the workspace's folders and the open files. */
  profileOf(log: string, progress: ReadProgress): Promise<Profile> {
    const open = [...this.files.values()].filter(({ uri }) => uri.startsWith("file:")).map(({ path }) => path);
    const outside = open.filter((path) => !this.folders.some((folder) => isWithin(folder, path)));
    return this.workspace.profileOf(log, [...this.folders, ...outside], progress);
  }

  useRun(profile: Profile | undefined): void {
    this.workspace.useRun(profile);
    this.changed();
  }

  /** Worked out when a view first asks, and kept until the next change. */
  trace(file: OpenFile): Traced | undefined {
    const outcome = this.outcome(file);
    if (outcome?.kind !== "checked") return undefined;
    const traced = this.traces.get(outcome) ?? this.workspace.trace(file.path);
    this.traces.set(outcome, traced);
    return traced.kind === "traced" ? traced : undefined;
  }

  /** The text document that holds a place, if it is open. */
  partAt({ document, start }: Place): TextDocument | undefined {
    const file = [...this.files.values()].find(({ path }) => path === document.path);
    const { cell } = document.position(start);
    return cell === undefined || file?.isNotebook ? file?.parts[(cell ?? 1) - 1] : undefined;
  }

  /** The protocol has no URI for a cell of a closed notebook, so in other editors such a place is the notebook's start. */
  locate(place: Place): Location {
    const { document } = place;
    const [part, file, range] = [this.partAt(place), URI.file(document.path), rangeOf(document, place)];
    const { cell } = document.position(place.start);
    if (part || cell === undefined) return { uri: part?.uri ?? file.toString(), range };
    return this.linksClosedCells
      ? { uri: file.with({ scheme: CLOSED_CELL_SCHEME, query: String(cell - 1) }).toString(), range }
      : { uri: file.toString(), range: Range.create(0, 0, 0, 0) };
  }

  fixSafely({ document }: Checked): Settled | undefined {
    const fixed = this.workspace.fix(document.path, "safe", this.minSeverity);
    if (fixed.kind === "fixed") return fixed;
    this.log(`${fixed.path}: not fixed: ${fixed.stack ?? fixed.reason}`);
    return undefined;
  }

  /** An untitled file is taken to be in the first folder, whose config and modules then serve it. */
  private pathOf(uri: string): string | undefined {
    const known = this.files.get(uri)?.path;
    const { scheme, fsPath } = URI.parse(uri);
    if (known !== undefined || (scheme !== "untitled" && scheme !== "file")) return known;
    return isAbsolute(fsPath) ? pathOfUri(uri) : resolve(this.folders[0] ?? NO_FOLDER, basename(fsPath));
  }

  /** Any file, open or not. Undefined if the config excludes it. */
  check(path: string): Checked | Unchecked | undefined {
    try {
      if (this.workspace.isExcluded(path)) return undefined;
      this.baselines.add(this.workspace.baselineFileOf(dirname(path)));
      const outcome = this.workspace.check(path);
      if (outcome.kind === "failed" && outcome.stack !== undefined) this.log(`${path}: ${outcome.stack}`);
      return outcome.kind === "failed"
        ? outcome
        : { ...outcome, findings: atLeast(this.minSeverity, outcome.findings) };
    } catch (error) {
      if (!(error instanceof SettingsFileError)) throw error;
      this.misconfigured(error, path);
      return { kind: "failed", path, reason: error.message, isMisconfigured: true };
    }
  }
}
