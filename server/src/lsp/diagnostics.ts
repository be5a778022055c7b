import { type Diagnostic, DiagnosticSeverity, Range } from "vscode-languageserver/node";
import type { Finding } from "../project/finding";
import type { Checked } from "../project/workspace";
import { rangeOf } from "./ranges";
import type { OpenFile, OpenFiles } from "./open-files";

const SOURCE = "sparkvet";
const SEVERITIES = {
  info: DiagnosticSeverity.Information,
  warning: DiagnosticSeverity.Warning,
  error: DiagnosticSeverity.Error,
};

/** The findings in one text document: a file, or a cell. */
export function findingsIn(files: OpenFiles, { findings }: Checked, uri: string): Finding[] {
  return findings.filter((finding) => files.partAt(finding)?.uri === uri);
}

export function diagnosticsOf(files: OpenFiles, file: OpenFile, uri: string): Diagnostic[] {
  const outcome = files.outcome(file);
  if (outcome?.kind === "checked")
    return findingsIn(files, outcome, uri).map((finding) => diagnosticOf(files, finding));
  if (!outcome || uri !== file.parts.find(Boolean)?.uri) return [];
  // Silence would look like a clean file.
  const message = `This file was not checked: ${outcome.reason}`;
  return [{ source: SOURCE, severity: DiagnosticSeverity.Warning, range: Range.create(0, 0, 0, 0), message }];
}

export function diagnosticOf(files: OpenFiles, finding: Finding): Diagnostic {
  return {
    source: SOURCE,
    code: finding.rule,
    severity: SEVERITIES[finding.severity],
    range: rangeOf(finding.document, finding),
    message: finding.message,
    relatedInformation: finding.related.map((step) => ({
      location: files.locate(step),
      message: step.message,
    })),
  };
}
