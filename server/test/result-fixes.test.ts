import assert from "node:assert/strict";
import { join } from "node:path";
import { startParsers } from "../src/languages/parsers";
import { Workspace } from "../src/workspace/workspace";
import { GRAMMARS } from "./support/built";
import { scratch } from "./support/scratch";

const HEADS = {
  "job.py": "import builtins\nfrom pyspark.sql import functions as F\nfrom pyspark.sql.functions import col, max\nx = ",
  "job.scala": "import org.apache.spark.sql.functions._\nval x = ",
};

/** An expression, and what its fix makes of it. The fixtures' golden files show no manual fix. */
const FIXES: Record<keyof typeof HEADS, [string, string | undefined][]> = {
  "job.py": [
    [`col("a") > 0 and not col("b")`, `(col("a") > 0) & ~col("b")`],
    [`(col("a") > 0) or col("b") and not col("c") == 1`, `(col("a") > 0) | col("b") & ~(col("c") == 1)`],
    [`(col("a") or col("b")) and col("c")`, `(col("a") | col("b")) & col("c")`],
    [`col("a") > 0 & col("b") < 9 | col("c")`, `(col("a") > 0) & (col("b") < 9) | col("c")`],
    [`(col("a") > 0) & col("b") == "x"`, `(col("a") > 0) & (col("b") == "x")`],
    [`1 if col("a") and col("b") else 2`, undefined],
    [`0 < col("a") < 9`, undefined],
    [`None != col("a") + 1`, `(col("a") + 1).isNotNull()`],
    [`F.expr("a=null or b <> 1")`, `F.expr("a is null or b <> 1")`],
    [`F.count(col("a") > 0)`, `F.count_if(col("a") > 0)`],
    [`max(1, 2)`, `builtins.max(1, 2)`],
    [`F.to_timestamp("a", "YYYY-mm-DD HH:MM:SS")`, `F.to_timestamp("a", "yyyy-MM-dd HH:mm:ss")`],
    [`F.date_format("a", "YYYY-ww")`, undefined],
    [
      `spark.sql("select tonnes, count(*) from (select 1 as tons) t group by tonnes")`,
      `spark.sql("select tons, count(*) from (select 1 as tons) t group by tons")`,
    ],
  ],
  "job.scala": [
    [`$"a" > 0 && $"b" != "x"`, `$"a" > 0 && $"b" =!= "x"`],
    [`$"a" === null`, `$"a".isNull`],
  ],
};

describe("the manual fixes for wrong results", () => {
  before(() => startParsers(GRAMMARS));

  for (const file of ["job.py", "job.scala"] as const) {
    for (const [written, fixed] of FIXES[file]) {
      it(`${fixed ? "rewrite" : "leave"} ${written}`, () => {
        const result = new Workspace().check(join(scratch({ [file]: HEADS[file] + written }), file));
        assert.ok(result.kind === "checked");
        assert.deepEqual(
          result.findings.map(({ fixes }) => fixes.map(({ edits }) => result.document.edited(edits))),
          [fixed ? [HEADS[file] + fixed] : []],
        );
      });
    }
  }
});
