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
  {
    claim: "One `withColumns` in the place of a fold",
    fix: /withColumns/,
    cost: PLAN_NODES,
    prepare,
    scala: `
      val wide = spark.table("wide")
      val result = wide.columns.foldLeft(wide)((frame, name) => frame.withColumn(name, col(name) * 2))
      result.createTempView("result")
      println(result.take(3).toList)`,
  },
];

export const traps: Trap[] = [
  {
    claim: "a Map of more than four new columns loses their order",
    ours: "withheld",
    naive: [/for \(name.*/, "wide = wide.withColumns(names.map(name => (name, lit(0))).toMap)"],
    scala: `
      var wide = spark.table("trips")
      val names = spark.conf.get("names", "c1,c2,c3,c4,c5,c6").split(",")
      for (name <- names) wide = wide.withColumn(name, lit(0))
      println(wide.columns.toList)`,
  },
  {
    claim: "a guard leaves a column out",
    ours: "withheld",
    naive: [/for \(name.*/, "wide = wide.withColumns(wide.columns.map(name => (name, col(name) + 1)).toMap)"],
    prepare,
    scala: `
      var wide = spark.table("wide")
      for (name <- wide.columns if name != "c0") wide = wide.withColumn(name, col(name) + 1)
      println(wide.first())`,
  },
  {
    claim: "a window orders by a column that an earlier turn replaced",
    ours: "withheld",
    naive: [/for name.*\n.*name, (.*)\)/, "wide = wide.withColumns({name: $1 for name in wide.columns})"],
    python: `
      from pyspark.sql import Window
      wide = spark.table("pairs")
      for name in wide.columns:
          wide = wide.withColumn(name, F.sum(-F.col(name)).over(Window.orderBy("km")))
      print(wide.groupBy().sum("id").first())`,
    prepare: `spark.sql("select km, id from trips").createTempView("pairs")`,
  },
  {
    claim: "the loop's variable is read after it",
    ours: "withheld",
    naive: [/for name.*\n.*name, (.*)\)/, "wide = wide.withColumns({name: $1 for name in wide.columns})"],
    prepare,
    python: `
      wide = spark.table("wide")
      name = "none"
      for name in wide.columns:
          wide = wide.withColumn(name, F.col(name) + 1)
      print(name, wide.first())`,
  },
  {
    claim: "a name repeats",
    ours: "withheld",
    naive: [/for name.*\n.*/, "wide = wide.withColumns({name: F.col(name) + 1 for name in names})"],
    python: `
      wide = spark.table("trips")
      names = spark.conf.get("names", "km,day,km").split(",")
      for name in names:
          wide = wide.withColumn(name, F.col(name) + 1)
      print(wide.first())`,
  },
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
