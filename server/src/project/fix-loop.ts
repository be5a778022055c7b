import type { Document } from "../source/document";
import { openDocument } from "../source/open";
import { Refusal } from "../source/refusal";
import type { Span } from "../source/span";
import type { Finding, Fix } from "./finding";

/** Each pass applies at least one fix, and real files need a handful. More than this means that fixes undo each other. */
const MAX_PASSES = 100;

/** The riskiest kind of fix to apply. A `manual` one is never applied in bulk. */
export type FixLevel = "safe" | "unsafe";

export interface Settled {
  readonly before: string;
  readonly after: string;
  /** The number of fixes that lie between the two. */
  readonly applied: number;
}

type Check = (document: Document) => { readonly findings: readonly Finding[]; readonly syntaxErrors: number };

export function applicableFix(finding: Finding, level: FixLevel): Fix | undefined {
  return finding.fixes.find((fix) => fix.safety === "safe" || fix.safety === level);
}

/** Applies fixes and checks again until none is left. Writes nothing. */
export function settle(original: Document, level: FixLevel, check: Check): Settled {
  const before = original.edited([]);
  let document = original;
  let result = check(document);
  let applied = 0;
  for (let pass = 0; pass <= MAX_PASSES; pass++) {
    const fixes = independent(result.findings.flatMap((finding) => applicableFix(finding, level) ?? []));
    if (fixes.length === 0) return { before, after: document.edited([]), applied };
    const syntaxErrors = result.syntaxErrors;
    document = openDocument(document.path, document.edited(fixes.flatMap((fix) => fix.edits)), document.language);
    result = check(document);
    if (result.syntaxErrors > syntaxErrors) throw new Refusal("a fix would have introduced a syntax error");
    applied += fixes.length;
  }
  throw new Refusal(`the fixes did not settle in ${MAX_PASSES} passes`);
}

/**
 * The fixes that can be applied together. Each claims all the text from its first edit to its last, since it rests on
 * the code in between; the others are worked out afresh in the next pass.
 */
function independent(fixes: readonly Fix[]): Fix[] {
  const chosen: Fix[] = [];
  const claimed: Span[] = [];
  for (const fix of fixes) {
    const start = Math.min(...fix.edits.map((edit) => edit.start));
    const end = Math.max(...fix.edits.map((edit) => edit.end));
    if (claimed.some((other) => start <= other.end && other.start <= end)) continue;
    chosen.push(fix);
    claimed.push({ start, end });
  }
  return chosen;
}
