import type { Document } from "../../source/document";
import { groupBy } from "../../source/group-by";
import { launchFormatOf } from "../../source/launch";
import { SPARK_WORDS, WORDS_OF_FINDINGS } from "../../spark/evidence";
import type { ProjectFiles } from "../analyser";
import type { Modules } from "./modules";

const PYTHON_IMPORT =
  /(?:^|[;:])[ \t\f\uFEFF]*(?:from[ \t]+(\.*)([\p{L}\p{N}_.]*)[ \t]+)?import[ \t]*(\([^)]*\)|(?:.*\\\r?\n)*.*)/gmu;

/**
 * Tells from text alone which files cannot have a finding, so that they are never parsed. It errs towards parsing:
 * a file counts if it shows Spark, reaches a file that does, or could be handed a frame by one.
 */
export class Relevance {
  private readonly reaches = new Map<string, boolean>();
  private readonly neighbours = new Map<string, readonly string[]>();
  private users: Map<string, string[]> | undefined;

  constructor(
    private readonly files: ProjectFiles,
    private readonly modules: Modules,
  ) {}

  mayHaveFindings(document: Document): boolean {
    if (launchFormatOf(document.path)) return document.cells.length > 0;
    return (
      this.reachesSpark(document.path) || (WORDS_OF_FINDINGS.test(document.text) && this.isUsedBySpark(document.path))
    );
  }

  reachesSpark(start: string): boolean {
    const seen = new Set([start]);
    for (const path of seen) {
      const known = this.reaches.get(path);
      if (known === false) continue;
      const document = this.files.read(path);
      if (known || (document && (document.isNotebook || SPARK_WORDS.test(document.text)))) {
        this.reaches.set(start, true).set(path, true);
        return true;
      }
      for (const other of this.usedBy(path)) seen.add(other);
    }
    for (const path of seen) this.reaches.set(path, false);
    return false;
  }

  /** Some file that reaches Spark leads to this one. */
  private isUsedBySpark(start: string): boolean {
    this.users ??= groupBy(this.files.list(), (path) => this.usedBy(path));
    const seen = new Set([start]);
    for (const path of seen) {
      if (this.reachesSpark(path)) return true;
      for (const user of this.users.get(path) ?? []) seen.add(user);
    }
    return false;
  }

  /** The files that this one may import, or name. */
  usedBy(path: string): readonly string[] {
    const known = this.neighbours.get(path);
    if (known) return known;
    const document = this.files.read(path);
    const used = !document
      ? []
      : document.language === "scala"
        ? this.modules.scalaFilesNamedIn(document)
        : this.importsOf(document);
    this.neighbours.set(path, used);
    return used;
  }

  private importsOf({ path, text, cells }: Document): string[] {
    const found = new Set<string>();
    for (const [, dots = "", from, list = ""] of text.replaceAll(/^# MAGIC /gm, "").matchAll(PYTHON_IMPORT)) {
      const base = from?.split(".").filter(Boolean) ?? [];
      for (const [, name = ""] of `,${list.replace(/#.*/g, "")}`.matchAll(/[,(][\s\\]*([\p{L}\p{N}_.*]+)/gu)) {
        const parts = [...base, ...name.split(".")];
        // Each package on the way is imported too.
        for (let length = dots ? 0 : 1; length <= parts.length; length++) {
          const file = this.modules.pythonFile(path, parts.slice(0, length), dots.length);
          if (file?.endsWith(".py")) found.add(file);
        }
      }
    }
    const runs = cells.flatMap((cell) =>
      cell.language === "run" ? (this.modules.notebookFile(path, cell.code) ?? []) : [],
    );
    return [...found, ...runs];
  }
}
