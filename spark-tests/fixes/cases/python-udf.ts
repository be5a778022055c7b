import type { Claim, Trap } from "../support/cases";
import { probed } from "../support/measures";

export const claims: Claim[] = [
  {
    claim: "Use the built-in `upper`",
    good: ["F.udf(lambda text: text.upper())", "F.upper"],
    shows: probed("Python steps in the plan", `last_plan().count("EvalPython")`),
    python: `
      shout = F.udf(lambda text: text.upper())
      spark.table("trips").dropna().withColumn("city", shout("city")).write.parquet("out/trips")`,
  },
];

export const traps: Trap[] = [
  {
    claim: "a UDF gives strings unless it is told otherwise",
    ours: "withheld",
    naive: ["F.udf(lambda text: len(text))", "F.length"],
    python: `
      size = F.udf(lambda text: len(text))
      print(spark.table("trips").select(size("city").alias("size")).dtypes)`,
  },
];
