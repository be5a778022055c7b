import type { Language } from "../../../server/src/source/document";
import type { Claim, Proof } from "./cases";

export interface Figure {
  readonly rule: string;
  readonly proof: Claim | Proof;
  readonly language: Language;
  readonly version: string;
  readonly before: number | string;
  readonly after: number | string;
}

const NAMES: Record<Language, string> = { python: "Python", scala: "Scala" };

/** The table in docs/evidence.md. A figure names its language and version only where they differ. */
export function figuresTable(figures: readonly Figure[]): string {
  const rows = [...new Set(figures.map(({ proof }) => proof))]
    .map((proof) => {
      const own = figures.filter((figure) => figure.proof === proof);
      const languages = new Set(own.map(({ language }) => NAMES[language]));
      const limits = [...(languages.size === 1 ? languages : []), ...(proof.only ? [`Spark ${proof.only}`] : [])];
      const claim = limits.length > 0 ? `${proof.claim} (${limits.join(", ")})` : proof.claim;
      const measure = "cost" in proof ? proof.cost : proof.shows;
      return [`\`${own[0]?.rule}\``, claim, measure.name, cell(own, "before"), cell(own, "after")];
    })
    .toSorted(([a = ""], [b = ""]) => a.localeCompare(b));
  const header = ["Rule", "Fix or claim", "Measure", "Before", "After"];
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

function cell(figures: readonly Figure[], side: "before" | "after"): string {
  const text = (figure: Figure): string => figure[side].toLocaleString("en").replaceAll("\n", ", ");
  if (new Set(figures.map(text)).size === 1) return figures.map(text)[0] ?? "";
  const labelled = (label: (figure: Figure) => string): string[] => [
    ...new Set(figures.map((figure) => `${text(figure)} (${label(figure)})`)),
  ];
  const decides = (label: (figure: Figure) => string): boolean =>
    labelled(label).length === new Set(figures.map(label)).size;
  const label = [({ version }: Figure) => version, ({ language }: Figure) => NAMES[language]].find(decides);
  return labelled(label ?? (({ language, version }) => `${NAMES[language]}, ${version}`)).join("; ");
}
