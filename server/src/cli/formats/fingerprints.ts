import { createHash } from "node:crypto";
import type { Finding } from "../../project/finding";
import { relativePath } from "../terminal";

/** Reports take two findings with one fingerprint for the same, so the file and a count of repeats go in too. */
export function uniqueFingerprints(findings: readonly Finding[]): string[] {
  const repeats = new Map<string, number>();
  return findings.map(({ document, fingerprint }) => {
    const key = `${relativePath(document.path)} ${fingerprint}`;
    repeats.set(key, (repeats.get(key) ?? 0) + 1);
    return createHash("sha256")
      .update(`${key} ${repeats.get(key)}`)
      .digest("hex")
      .slice(0, 32);
  });
}
