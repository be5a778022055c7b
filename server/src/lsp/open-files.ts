import { type Location, type NotebookDocument, NotebookCellKind, Range } from "vscode-languageserver/node";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import { ConfigError } from "../project/config/config-error";
import type { Failure } from "../project/failure";
import type { Place } from "../project/finding";
import type { Settled } from "../project/fix-loop";
import { type Checked, type Traced, Workspace } from "../project/workspace";
import type { StoredNotebook } from "../source/notebooks/jupyter";
import { rangeOf } from "./ranges";

/** A file as the editor holds it: one text document, or one for each cell of a notebook. */
export interface OpenFile {
  readonly uri: string;
  readonly path: string;
  readonly isNotebook: boolean;
  /** A cell whose text the editor does not send has none. */
  readonly parts: readonly (TextDocument | undefined)[];
}

/** The editor's files, and what is known about their current text. */
export class OpenFiles {
  private readonly workspace = new Workspace({ folders: [] });
  private readonly files = new Map<string, OpenFile>();
  /** Emptied at every change, since any file can bear on any other. */
  private readonly outcomes = new Map<OpenFile, Checked | Failure | undefined>();

  private readonly traces = new WeakMap<Checked, Traced | Failure>();

  constructor(private readonly log: (message: string) => void) {}

  uris(): string[] {
    return [...this.files.keys()];
  }

  /** The file with this URI, or the notebook that has a cell with it. */
  find(uri: string): OpenFile | undefined {
    return this.files.get(uri) ?? [...this.files.values()].find(({ parts }) => parts.some((part) => part?.uri === uri));
  }

  update(document: TextDocument): void {
    const { uri, languageId } = document;
    const { scheme, fsPath } = URI.parse(uri);
    if (scheme !== "file") return;
    this.files.set(uri, { uri, path: fsPath, isNotebook: false, parts: [document] });
    this.workspace.setBuffer(
      fsPath,
      document.getText(),
      languageId === "python" || languageId === "scala" ? languageId : undefined,
    );
    this.outcomes.clear();
  }

  /** The analysis reads it as the .ipynb that it would be saved as, so that it agrees with the command line. */
  updateNotebook(notebook: NotebookDocument, parts: readonly (TextDocument | undefined)[]): void {
    const { uri, cells } = notebook;
    const { scheme, fsPath } = URI.parse(uri);
    if (scheme !== "file" || !fsPath.endsWith(".ipynb")) return;
    const saved: StoredNotebook | undefined = notebook.metadata;
    const stored: StoredNotebook = {
      metadata: saved?.metadata,
      cells: cells.map(({ kind }, place) => ({
        cell_type: kind === NotebookCellKind.Code ? "code" : "markdown",
        source: parts[place]?.getText() ?? "",
        metadata: { vscode: { languageId: parts[place]?.languageId } },
      })),
    };
    this.files.set(uri, { uri, path: fsPath, isNotebook: true, parts });
    this.workspace.setBuffer(fsPath, JSON.stringify(stored));
    this.outcomes.clear();
  }

  close(uri: string): void {
    const file = this.files.get(uri);
    if (!file) return;
    this.files.delete(uri);
    this.workspace.closeBuffer(file.path);
    this.outcomes.clear();
  }

  setFolders(uris: readonly string[]): void {
    this.workspace.setFolders(uris.map((uri) => URI.parse(uri).fsPath));
    this.outcomes.clear();
  }

  diskChanged(): void {
    this.workspace.diskChanged();
    this.outcomes.clear();
  }

  /** Undefined for a file that the config excludes. */
  outcome(file: OpenFile): Checked | Failure | undefined {
    if (!this.outcomes.has(file)) this.outcomes.set(file, this.check(file.path));
    return this.outcomes.get(file);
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

  /** Only an open notebook has a URI for each cell, so a place in a closed one is its start. */
  locate(place: Place): Location {
    const uri = this.partAt(place)?.uri;
    const isKnown = uri !== undefined || place.document.position(place.start).cell === undefined;
    return {
      uri: uri ?? URI.file(place.document.path).toString(),
      range: isKnown ? rangeOf(place.document, place) : Range.create(0, 0, 0, 0),
    };
  }

  fixSafely({ document }: Checked): Settled | undefined {
    const fixed = this.workspace.fix(document.path, "safe");
    if (fixed.kind === "fixed") return fixed;
    this.log(`${fixed.path}: not fixed: ${fixed.stack ?? fixed.reason}`);
    return undefined;
  }

  private check(path: string): Checked | Failure | undefined {
    try {
      const outcome = this.workspace.isExcluded(path) ? undefined : this.workspace.check(path);
      if (outcome?.kind === "failed" && outcome.stack !== undefined) this.log(`${path}: ${outcome.stack}`);
      return outcome;
    } catch (error) {
      if (!(error instanceof ConfigError)) throw error;
      return { kind: "failed", path, reason: error.message };
    }
  }
}
