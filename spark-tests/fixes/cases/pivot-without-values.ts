import type { Claim } from "../support/cases";
import { ROWS_EVALUATED } from "../support/measures";

export const claims: Claim[] = [
  {
    claim: "List the values of a pivot",
    good: {
      python: [`pivot("day")`, `pivot("day", [0, 1, 2])`],
      scala: [`pivot("day")`, `pivot("day", Seq(0, 1, 2))`],
    },
    shows: ROWS_EVALUATED,
    python: `spark.table("trips").groupBy("city").pivot("day").sum("km").write.parquet("out/days")`,
    scala: `spark.table("trips").groupBy("city").pivot("day").sum("km").write.parquet("out/days")`,
  },
];
