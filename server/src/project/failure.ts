import { getSystemErrorMap } from "node:util";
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
