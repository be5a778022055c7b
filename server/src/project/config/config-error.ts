import { closest } from "fastest-levenshtein";

/** Settings that cannot be used, from a file or the command line. Checking with other ones would mislead. */
export class ConfigError extends Error {}

export function unknownName(kind: string, name: string, valid: readonly string[]): string {
  return `unknown ${kind} "${name}"; did you mean "${closest(name, valid)}"?`;
}
