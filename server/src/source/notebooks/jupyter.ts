import { type Cell, Document, type Language, lastAtOrBefore, type Position, type Vendor } from "../document";
import { Refusal } from "../refusal";
import type { Span, TextEdit } from "../span";
import { cellsOf, type Kernel } from "./cells";
import { SourceMap } from "./jupyter-edits";

/** As much of nbformat as we read. Version 3 keeps its cells in worksheets, and calls their source `input`. */
export interface StoredNotebook {
  readonly metadata?: {
    readonly kernelspec?: { readonly name?: string; readonly language?: string };
    readonly language_info?: { readonly name?: string };
    readonly trident?: object;
    readonly dependencies?: { readonly lakehouse?: object };
    readonly [DATABRICKS]?: { readonly language?: string };
  };
  readonly cells?: readonly StoredCell[];
  readonly worksheets?: readonly { readonly cells?: readonly StoredCell[] }[];
}

export interface StoredCell {
  readonly cell_type?: string;
  readonly source?: string | readonly string[];
  readonly input?: string | readonly string[];
  readonly metadata?: { readonly vscode?: { readonly languageId?: string } };
}

const DATABRICKS = "application/vnd.databricks.v1+notebook";

/** Its text is the sources of all its cells, one after another. */
export class JupyterNotebook extends Document {
  private map: SourceMap | undefined;
  private stored: Document | undefined;

  constructor(
    path: string,
    language: Language,
    text: string,
    cells: readonly Cell[],
    private readonly spans: readonly Span[],
    private readonly content: () => string,
    vendor: Vendor | undefined,
  ) {
    super(path, language, text, { cells, isNotebook: true, vendor });
  }

  override get makeUp(): unknown {
    return [this.language, this.vendor, this.cells.map(({ language, start, end }) => [language, start, end])];
  }

  private get sourceMap(): SourceMap {
    return (this.map ??= new SourceMap(this.content(), this.spans));
  }

  /** Of every cell in the file, code or not. */
  override get sources(): readonly Span[] {
    return this.spans;
  }

  override position(offset: number): Position {
    const place = lastAtOrBefore(this.sources, offset, ({ start }) => start);
    const { line, column } = super.position(offset);
    return { cell: place + 1, line: line - super.position(this.sources[place]?.start ?? 0).line + 1, column };
  }

  override filePosition(offset: number): Position {
    this.stored ??= new Document(this.path, this.language, this.content(), { cells: [] });
    return this.stored.position(this.sourceMap.offsetInFile(offset));
  }

  override edited(edits: readonly TextEdit[]): string {
    return edits.length === 0 ? this.content() : this.sourceMap.edit(edits);
  }
}

/** `recall` gives the content again. Few checks need it, and with its outputs it can be a thousand times the code. */
export function openJupyter(path: string, content: string, recall: () => string): JupyterNotebook {
  const notebook = parse(content);
  const stored = notebook.cells ?? notebook.worksheets?.[0]?.cells;
  if (!Array.isArray(stored)) throw new Refusal("not a Jupyter notebook: it has no list of cells");
  const all: readonly (StoredCell | null)[] = stored;
  const texts = all.map((cell, place) => {
    const lines = [cell?.source ?? cell?.input ?? []].flat();
    if (!lines.every((line) => typeof line === "string"))
      throw new Refusal(`the source of cell ${place + 1} is not text`);
    // Prose can hold megabytes of images, and is never read.
    return cell?.cell_type === "code" ? lines.join("") : "";
  });

  const separator = "\n";
  const text = texts.join(separator);
  const kernel = kernelOf(notebook, text);
  const sources: Span[] = [];
  const cells = texts.flatMap((source, place) => {
    const start = place === 0 ? 0 : (sources[place - 1]?.end ?? 0) + separator.length;
    sources.push({ start, end: start + source.length });
    const own = all[place]?.metadata?.vscode?.languageId;
    // A parser takes no lone carriage return for a line end.
    const code = source.replace(/\r(?!\n)/g, "\n");
    return source ? cellsOf(code, start, own ? { ...kernel, language: languageNamed(own) } : kernel) : [];
  });
  return new JupyterNotebook(
    path,
    kernel.language === "scala" ? "scala" : "python",
    text,
    cells,
    sources,
    recall,
    vendorOf(notebook),
  );
}

function parse(content: string): StoredNotebook {
  // Editors create a notebook as an empty file.
  if (content.trim() === "") return { cells: [] };
  if (content.startsWith("version https://git-lfs")) throw new Refusal("a Git LFS pointer, not the notebook itself");
  try {
    return (JSON.parse(content.replace(/^\uFEFF/, "")) as StoredNotebook | null) ?? {};
  } catch (error) {
    const cause = /^<{7} /m.test(content) ? "it holds an unresolved merge conflict" : (error as Error).message;
    throw new Refusal(`the notebook is not valid JSON: ${cause}`);
  }
}

/** Synapse shares Fabric's kernels, but has no lakehouse. */
function vendorOf({ metadata }: StoredNotebook): Vendor | undefined {
  if (metadata?.[DATABRICKS]) return "databricks";
  return metadata?.trident || metadata?.dependencies?.lakehouse ? "fabric" : undefined;
}

function languageNamed(name: string): Kernel["language"] {
  if (/py/i.test(name)) return "python";
  return /scala|^spark(kernel)?$|toree|almond/i.test(name) ? "scala" : /sql/i.test(name) ? "sql" : undefined;
}

function kernelOf({ metadata }: StoredNotebook, text: string): Kernel {
  const databricks = metadata?.[DATABRICKS];
  const kernel = metadata?.kernelspec?.name ?? "";
  const name = [databricks?.language, metadata?.language_info?.name, metadata?.kernelspec?.language, kernel].find(
    Boolean,
  );
  return {
    language: name ? languageNamed(name) : "python",
    singlePercent: databricks !== undefined,
    hasSparkSql: databricks !== undefined || /spark/i.test(kernel) || /\b(py)?spark\b/i.test(text),
    sparkMeansScala: kernel.startsWith("synapse"),
  };
}
