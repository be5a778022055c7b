import { type Diagnostic, DiagnosticSeverity, Range } from "vscode-languageserver/node";
import { URI } from "vscode-uri";
import type { Failure } from "../project/failure";
import type { Finding } from "../project/finding";
import type { Checked } from "../project/workspace";
import { rangeOf } from "./ranges";

const SOURCE = "sparkvet";
const SEVERITIES = {
  info: DiagnosticSeverity.Information,
  warning: DiagnosticSeverity.Warning,
  error: DiagnosticSeverity.Error,
};

export function diagnosticsOf(outcome: Checked | Failure): Diagnostic[] {
  if (outcome.kind === "checked") return outcome.findings.map(diagnosticOf);
  // Silence would look like a clean file.
  const message = `This file was not checked: ${outcome.reason}`;
  return [{ source: SOURCE, severity: DiagnosticSeverity.Warning, range: Range.create(0, 0, 0, 0), message }];
}

export function diagnosticOf(finding: Finding): Diagnostic {
  return {
    source: SOURCE,
    code: finding.rule,
    severity: SEVERITIES[finding.severity],
    range: rangeOf(finding.document, finding),
    message: finding.message,
    relatedInformation: finding.related.map((step) => ({
      location: { uri: URI.file(step.document.path).toString(), range: rangeOf(step.document, step) },
      message: step.message,
    })),
  };
}
