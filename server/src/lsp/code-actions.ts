import { diffLines } from "diff";
import { type CodeAction, CodeActionKind, type CodeActionParams, type WorkspaceEdit } from "vscode-languageserver/node";
import type { Finding } from "../project/finding";
import { applicableFix, type Settled } from "../project/fix-loop";
import { suppressingEdit } from "../project/suppression";
import type { Checked } from "../project/workspace";
import type { TextEdit } from "../source/span";
import { diagnosticOf } from "./diagnostics";
import { findingsAt, protocolEdit } from "./ranges";

const FIX_ALL = `${CodeActionKind.SourceFixAll}.sparkvet`;
export const CODE_ACTION_KINDS = [CodeActionKind.QuickFix, FIX_ALL];

/** One version of an open file. */
export interface ActionTarget {
  readonly uri: string;
  readonly version: number;
  readonly checked: Checked;
  /** Whether the client can take an edit that names the version it was made for. */
  readonly versionedEdits: boolean;
  fixSafely(): Settled | undefined;
}

/** Clients may echo diagnostics with stale or re-encoded ranges, so `context.diagnostics` is not used. */
export function codeActions(target: ActionTarget, { range, context }: CodeActionParams): CodeAction[] {
  const here = findingsAt(target.checked.findings, range);
  // Editors ask with no filter at every move of the cursor, which should cost nothing away from a finding.
  const isWanted = (kind: string): boolean =>
    context.only?.some((asked) => `${kind}.`.startsWith(`${asked}.`)) ?? here.length > 0;
  return [
    ...(isWanted(CodeActionKind.QuickFix) ? here.flatMap((finding) => quickFixes(target, finding)) : []),
    ...(isWanted(FIX_ALL) ? fixAll(target) : []),
  ];
}

function quickFixes(target: ActionTarget, finding: Finding): CodeAction[] {
  const preferred = applicableFix(finding, "unsafe");
  const shared = { kind: CodeActionKind.QuickFix, diagnostics: [diagnosticOf(finding)] };
  return [
    ...finding.fixes.map((fix) => ({
      ...shared,
      title: fix.safety === "unsafe" ? `${fix.title} (unsafe)` : fix.title,
      isPreferred: fix === preferred,
      edit: workspaceEdit(target, fix.edits),
    })),
    {
      ...shared,
      title: `Ignore ${finding.rule} here`,
      edit: workspaceEdit(target, [suppressingEdit(finding, target.checked.suppressions)]),
    },
  ];
}

function fixAll(target: ActionTarget): CodeAction[] {
  const fixed = target.checked.findings.some((finding) => applicableFix(finding, "safe")) && target.fixSafely();
  if (!fixed) return [];
  return [{ kind: FIX_ALL, title: "Apply all safe sparkvet fixes", edit: workspaceEdit(target, changedLines(fixed)) }];
}

/** Edits for only the lines that differ, which leaves the cursor, folds and breakpoints elsewhere alone. */
function changedLines({ before, after }: Settled): TextEdit[] {
  const edits: TextEdit[] = [];
  let offset = 0;
  for (const { added, removed, value } of diffLines(before, after)) {
    const end = added ? offset : offset + value.length;
    if (added || removed) {
      const adjoining = edits.at(-1)?.end === offset ? edits.pop() : undefined;
      edits.push({ start: adjoining?.start ?? offset, end, text: (adjoining?.text ?? "") + (added ? value : "") });
    }
    offset = end;
  }
  return edits;
}

function workspaceEdit(target: ActionTarget, textEdits: readonly TextEdit[]): WorkspaceEdit {
  const { uri, version } = target;
  const edits = textEdits
    .toSorted((a, b) => a.start - b.start || a.end - b.end)
    .map((edit) => protocolEdit(target.checked.document, edit));
  return target.versionedEdits
    ? { documentChanges: [{ textDocument: { uri, version }, edits }] }
    : { changes: { [uri]: edits } };
}
