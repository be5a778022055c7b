import type { Document } from "../source/document";
import { oncePer } from "../source/once-per";
import type { Span } from "../source/span";

export const namesUs = oncePer(({ text }: Document): boolean => /sparkvet/i.test(text));

/** The few of a file's comments that an answer keeps: those that may address us, and those that a statement's fingerprint leaves out. */
export function commentsFor(document: Document, comments: readonly Span[], statements: readonly Span[]): Span[] {
  const mayBeOurs = namesUs(document);
  return comments.filter(
    ({ start, end }) =>
      statements.some((statement) => statement.start <= start && start < statement.end) ||
      (mayBeOurs && /sparkvet/i.test(document.text.slice(start, end))),
  );
}
