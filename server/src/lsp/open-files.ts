import type { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import { ConfigError } from "../project/config/config-error";
import type { Failure } from "../project/failure";
import type { Settled } from "../project/fix-loop";
import { type Checked, Workspace } from "../project/workspace";

/** The editor's files by URI, and what is known about their current text. */
export class OpenFiles {
  private readonly workspace = new Workspace({ folders: [] });
  private readonly paths = new Map<string, string>();
  /** Emptied at every change, since any file can bear on any other. */
  private readonly outcomes = new Map<string, Checked | Failure | undefined>();

  constructor(private readonly log: (message: string) => void) {}

  uris(): string[] {
    return [...this.paths.keys()];
  }

  update(document: TextDocument): void {
    const { scheme, fsPath } = URI.parse(document.uri);
    if (scheme !== "file") return;
    const { languageId } = document;
    const language = languageId === "python" || languageId === "scala" ? languageId : undefined;
    this.paths.set(document.uri, fsPath);
    this.workspace.setBuffer(fsPath, document.getText(), language);
    this.outcomes.clear();
  }

  close(uri: string): void {
    const path = this.paths.get(uri);
    if (path === undefined) return;
    this.paths.delete(uri);
    this.workspace.closeBuffer(path);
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

  /** Undefined for a file that is not open, or that the config excludes. */
  outcome(uri: string): Checked | Failure | undefined {
    const path = this.paths.get(uri);
    if (path !== undefined && !this.outcomes.has(uri)) this.outcomes.set(uri, this.check(path));
    return this.outcomes.get(uri);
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
