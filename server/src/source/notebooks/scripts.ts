import { type Cell, Document, type Language, type Layout } from "../document";
import { cellsOf } from "./cells";
import { withoutLineMagics } from "./magics";

const HEADER = /^\uFEFF?\s*(?:#|\/\/) (Databricks|Fabric|Synapse Analytics) notebook source/;
const SEPARATORS = /^(?:#|\/\/) (?:COMMAND -{5,}|(?:CELL|MARKDOWN|METADATA|PARAMETERS CELL) \*{5,})/gm;
/** Editors' own cells. One that stands inside an indented block is only a comment. */
const PERCENT_SEPARATORS =
  /^\uFEFF?(?:#|\/\/) ?(?:%%(?!\S)|In\[[\d ]*\]:).*(?=(?:\r?\n[ \t]*(?:#.*)?)*(?:\r?\n[^\s#]|$(?![^])))/gm;
const MAGIC_PREFIX = /^(?:#|\/\/) MAGIC ?/gm;

/** A Python or Scala file, which may be a notebook saved as source. */
export function openScript(path: string, text: string, language: Language): Document {
  return new Document(path, language, text, () => layoutOf(text, language));
}

function layoutOf(text: string, language: Language): Layout {
  // A parser takes no lone carriage return for a line end.
  const code = text.replace(/\r(?!\n)/g, "\n");
  const vendor = HEADER.exec(code)?.[1];
  const separators = Array.from(code.matchAll(SEPARATORS), ({ index }) => index);
  const isExported = vendor !== undefined || separators.length > 0;
  const starts = isExported ? separators : Array.from(code.matchAll(PERCENT_SEPARATORS), ({ index }) => index);
  if (!isExported && starts.length === 0)
    return { cells: [{ start: 0, end: text.length, language, code: withoutLineMagics(code, language) }] };
  const kernel = {
    language,
    singlePercent: isExported && vendor !== "Fabric",
    hasSparkSql: isExported,
    sparkMeansScala: isExported,
  };
  const cells = [0, ...starts].flatMap((start, place): Cell[] => {
    const cell = code.slice(start, starts[place]);
    const hasPrefix = isExported && /^(?:#|\/\/) MAGIC +%/m.test(cell) && !/^\s*[^\s#/]/m.test(cell);
    return cellsOf(hasPrefix ? withoutPrefix(cell) : cell, start, kernel);
  });
  return {
    cells,
    isNotebook: true,
    vendor: vendor === "Databricks" ? "databricks" : vendor === "Fabric" ? "fabric" : undefined,
  };
}

/** A form feed resets Python's indentation, so the code after the blanked prefix starts at the margin. */
function withoutPrefix(cell: string): string {
  const isScala = /MAGIC +%+(scala|spark)\b/.test(cell);
  return cell.replace(MAGIC_PREFIX, (prefix) => (isScala ? " " : "\f").padStart(prefix.length));
}
