import type { Safety, Severity } from "../rules/rule";
import type { Document } from "../source/document";
import type { Span, TextEdit } from "../source/span";

export interface Place extends Span {
  readonly document: Document;
}

export interface Related extends Place {
  readonly message: string;
}

export interface Fix {
  readonly title: string;
  readonly safety: Safety;
  /** In the finding's own document. */
  readonly edits: readonly TextEdit[];
}

export interface Finding extends Place {
  readonly rule: string;
  readonly severity: Severity;
  /** Plain text. The user's own code stands between backticks. */
  readonly message: string;
  readonly related: readonly Related[];
  /** Best first. */
  readonly fixes: readonly Fix[];
  /** The innermost statement around the squiggle; of a compound statement, only its header. */
  readonly statement: Span;
}
