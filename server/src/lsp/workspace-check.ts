import { existsSync } from "node:fs";
import { setImmediate as nextTurn } from "node:timers/promises";
import type { CancellationToken, Connection, Diagnostic, WorkDoneProgressReporter } from "vscode-languageserver/node";
import { URI } from "vscode-uri";
import { diagnosticOf, uncheckedDiagnostic } from "./diagnostics";
import { RefreshQueue } from "./refresh-queue";
import type { Session } from "./session";

export const CHECK_COMMAND = "sparkvet.checkAllFiles";

export interface CheckSummary {
  readonly files: number;
  readonly findings: number;
  /** Files and folders that could not be read or checked. */
  readonly unchecked: number;
}

/** Reports on the files that are not open, and keeps those reports true as files are saved, opened and closed. */
export class WorkspaceCheck {
  /** The paths that the last check reached. */
  private readonly covered = new Set<string>();
  /** The closed files that show diagnostics. */
  private readonly reported = new Set<string>();
  private readonly stale = new Set<string>();
  private readonly queue = new RefreshQueue((path) => this.report(path));

  constructor(
    private readonly connection: Connection,
    private readonly session: Session,
  ) {}

  async run(token: CancellationToken, progress: WorkDoneProgressReporter): Promise<CheckSummary> {
    const summary = { files: 0, findings: 0, unchecked: 0 };
    progress.begin("Checking Spark code", 0, undefined, true);
    try {
      const { files: paths, failures } = this.session.files.discover();
      for (const { path, reason } of failures) this.connection.console.warn(`${path}: ${reason}`);
      summary.unchecked += failures.length;
      this.covered.clear();
      for (const path of paths) this.covered.add(path);
      for (const path of this.reported) if (!this.covered.has(path)) this.publish(path, []);
      let shown = -1;
      for (const path of paths) {
        // Lets the editor's other messages in, a cancellation among them.
        await nextTurn();
        if (token.isCancellationRequested) break;
        const findings = this.report(path);
        summary.files++;
        if (findings === undefined) summary.unchecked++;
        else summary.findings += findings;
        const percent = Math.floor((100 * summary.files) / paths.length);
        if (percent > shown) progress.report((shown = percent), `${summary.files} of ${paths.length} files`);
      }
    } finally {
      progress.done();
    }
    return summary;
  }

  /** The editor's own diagnostics take over. */
  opened(uri: string): void {
    const { fsPath } = URI.parse(uri);
    if (this.reported.has(fsPath)) this.publish(fsPath, []);
  }

  /** These files have been closed, or have changed on disk. That can also end a finding in any other. */
  changed(uris: readonly string[]): void {
    const paths = uris.map((uri) => URI.parse(uri).fsPath).filter((path) => this.covered.has(path));
    for (const path of [...paths, ...this.reported]) this.stale.add(path);
    this.queue.restart([...paths, ...this.stale]);
  }

  /** Gives the number of findings, or nothing if the file could not be checked. */
  private report(path: string): number | undefined {
    const { files } = this.session;
    this.stale.delete(path);
    const outcome = files.check(path);
    const findings = outcome?.kind === "checked" ? outcome.findings : [];
    if (!files.isOpen(path)) {
      const diagnostics = findings.map((finding) => {
        const diagnostic = diagnosticOf(this.session, finding);
        const { cell, line } = finding.document.position(finding.start);
        // A closed notebook has no place for a cell but the message.
        const message = cell === undefined ? finding.message : `Cell ${cell}, line ${line}: ${finding.message}`;
        return { ...diagnostic, range: files.locate(finding).range, message };
      });
      const isUnchecked = outcome?.kind === "failed" && existsSync(path);
      this.publish(path, isUnchecked ? [uncheckedDiagnostic(outcome)] : diagnostics);
    }
    return outcome?.kind === "failed" ? undefined : findings.length;
  }

  private publish(path: string, diagnostics: Diagnostic[]): void {
    if (diagnostics.length > 0) this.reported.add(path);
    else if (!this.reported.delete(path)) return;
    void this.connection.sendDiagnostics({ uri: URI.file(path).toString(), diagnostics });
  }
}
