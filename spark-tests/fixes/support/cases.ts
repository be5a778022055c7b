import { readdirSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Language } from "../../../server/src/source/document";
import type { Platform } from "../../../server/src/spark/target";
import type { Measure } from "./measures";

/**
 * A program has `spark`, Spark's functions (`F` in Python), and the views and files of data.py. Its output is what it
 * prints or raises, and the Parquet that it leaves under `out/`.
 */
interface Case {
  /** The rows of each written folder count in their order. */
  readonly ordered?: true;
  /** The start of the only Spark version that the case is about. */
  readonly only?: string;
  readonly platform?: Platform;
  /** A Python expression, evaluated after the program, that counts as output too. */
  readonly observe?: string;
}

/** The fix keeps the output, on full and on empty data, and lowers a cost. */
export interface Proof extends Case, Readonly<Partial<Record<Language, string>>> {
  readonly claim: string;
  /** Matches the fix's title. */
  readonly fix: RegExp;
  readonly cost: Measure;
  /** For a fix that says that it changes the output: what the full data then prints. */
  readonly prints?: string;
}

/** The obvious fix does harm, and ours is withheld or does none. */
export interface Trap extends Case, Readonly<Partial<Record<Language, string>>> {
  readonly claim: string;
  /** The obvious fix, as a replacement in each program. Absent where its harm does not show on a local Spark. */
  readonly naive?: readonly [from: string | RegExp, to: string];
  /** Where the harm is not to the output, the measure that the obvious fix makes worse than ours. */
  readonly harms?: Measure;
  /** `quiet` is no finding at all. A pattern matches the title of the fix that `--fix` applies. */
  readonly ours: "quiet" | "withheld" | RegExp;
}

/** What `cases/<rule>.ts` exports. */
export interface RuleCases {
  readonly rule: string;
  readonly proofs: readonly Proof[];
  readonly traps: readonly Trap[];
}

export async function loadCases(): Promise<RuleCases[]> {
  const folder = join(import.meta.dirname, "../cases");
  const loading = readdirSync(folder).map(async (file) => {
    const { proofs, traps }: Omit<RuleCases, "rule"> = await import(pathToFileURL(join(folder, file)).href);
    return { rule: file.replace(/\.ts$/, ""), proofs, traps };
  });
  return Promise.all(loading);
}
