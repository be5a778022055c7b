import { getSystemErrorMap } from "node:util";
import { closest } from "fastest-levenshtein";
import { Refusal } from "../source/refusal";

/** A path that could not be checked or fixed. It does not stop the others. */
export interface Failure {
  readonly kind: "failed";
  readonly path: string;
  readonly reason: string;
  /** Only for a fault in sparkvet itself. */
  readonly stack?: string;
}

export function failure(path: string, error: unknown): Failure {
  const reason = statedReason(error);
  if (reason !== undefined) return { kind: "failed", path, reason };
  const stack = error instanceof Error ? error.stack : undefined;
  return { kind: "failed", path, reason: `internal error: ${String(error)}`, stack };
}

let systemErrors: ReturnType<typeof getSystemErrorMap> | undefined;

/** What to tell the user about a refusal or an error of the operating system; undefined for anything else. */
export function statedReason(error: unknown): string | undefined {
  if (error instanceof Refusal) return error.message;
  if (!(error instanceof Error && "errno" in error && typeof error.errno === "number")) return undefined;
  return (systemErrors ??= getSystemErrorMap()).get(error.errno)?.[1];
}

/** Nothing where the work meets such a reason. A fault of our own is still thrown. */
export function unlessRefused<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    if (statedReason(error) === undefined) throw error;
    return undefined;
  }
}

/** Settings that cannot be used, from a file or the command line. Checking with other ones would mislead. */
export class ConfigError extends Error {}

/** Where in a file a mistake lies: at a key, by its way from sparkvet's own table, or on a line, counted from 1. */
export type Whereabouts = { readonly keys: readonly string[] } | { readonly line: number; readonly column?: number };

/** A mistake in a config, a baseline or saved measurements. */
export class SettingsFileError extends ConfigError {
  constructor(
    readonly file: string,
    readonly reason: string,
    readonly at?: Whereabouts,
  ) {
    const position = at && "line" in at ? [at.line, at.column ?? []].flat() : [];
    super(`${[file, ...position].join(":")}: ${reason}`);
  }
}

export function unknownName(kind: string, name: string, valid: readonly string[]): string {
  return `unknown ${kind} "${name}"; did you mean "${closest(name, valid)}"?`;
}
