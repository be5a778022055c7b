import { KEPT_TABLE_ROWS } from "../../source/limits";

const LITERAL = String.raw`(?:"[^"'\\\n]*(?:'(?!')[^"'\\\n]*)*"|'[^"'\\\n]*'|-?\d[\d.]*|None|True|False)`;
const ROW = new RegExp(String.raw`^[ \t]+${LITERAL}: *${LITERAL},\r?\n`, "gm");

/** No shorter file has enough rows to matter. */
const MIN_CHARACTERS = 20_000;

/**
 * A generated look-up table can be megabytes of `"key": "value",` lines, of which the evaluator keeps only the last.
 * This blanks the others, and keeps every offset.
 */
export function withoutLongTables(code: string): string {
  if (code.length < MIN_CHARACTERS) return code;
  let result = "";
  let starts: number[] = [];
  let end = 0;
  const endTable = (): void => {
    const [first = 0, kept = 0] = [starts[0], starts.at(-KEPT_TABLE_ROWS)];
    if (kept > first) result += `${code.slice(result.length, first)}${" ".repeat(kept - first - 1)}\n`;
    starts = [];
  };
  for (const { index, 0: row } of code.matchAll(ROW)) {
    if (index !== end) endTable();
    starts.push(index);
    end = index + row.length;
  }
  endTable();
  return result + code.slice(result.length);
}
