import type { Finding } from "../../project/finding";
import { type Paint, printable } from "../terminal";
import { location } from "./location";

export function concise(findings: readonly Finding[], paint: Paint): string {
  return findings
    .map((finding) => {
      const label = paint(finding.severity, `${finding.severity}[${finding.rule}]`);
      return `${paint("bold", location(finding))}: ${label} ${printable(finding.message)}\n`;
    })
    .join("");
}
