import type { Proof, Trap } from "../support/cases";
import { PLAN_NODES } from "../support/measures";

const prepare = `spark.table("trips").selectExpr(*[f"km + {n} as c{n}" for n in range(20)]).createTempView("wide")`;

export const proofs: Proof[] = [
  {
    claim: "One `withColumns` for 20 columns",
    fix: /withColumns/,
    cost: PLAN_NODES,
    prepare,
    python: `
      wide = spark.table("wide")
      for name in wide.columns:
          wide = wide.withColumn(name, F.col(name) * 2)
      wide.createTempView("result")
      wide.write.parquet("out/wide")`,
    scala: `
      var wide = spark.table("wide")
      for (name <- wide.columns) wide = wide.withColumn(name, col(name) * 2)
      wide.createTempView("result")
      wide.write.parquet("out/wide")`,
  },
];

export const traps: Trap[] = [
  {
    claim: "an expression reads a column that an earlier turn replaced",
    ours: "withheld",
    naive: [/for name.*\n.*/, `wide = wide.withColumns({name: F.col(name) - F.col("c0") for name in wide.columns})`],
    prepare,
    python: `
      wide = spark.table("wide")
      for name in wide.columns:
          wide = wide.withColumn(name, F.col(name) - F.col("c0"))
      print(wide.first())`,
  },
];
