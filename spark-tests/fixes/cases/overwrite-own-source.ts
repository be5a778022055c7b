import type { Claim } from "../support/cases";

const observe = `rows_in("in/trips")`;

export const claims: Claim[] = [
  {
    claim: "Checkpoint before overwriting the source",
    good: [`"id >= 0")`, `"id >= 0").localCheckpoint()`],
    observe,
    shows: { name: "rows left on disk", bad: 0, good: 4000 },
    python: `spark.read.parquet("in/trips").filter("id >= 0").write.mode("overwrite").parquet("in/trips")`,
    scala: `spark.read.parquet("in/trips").filter("id >= 0").write.mode("overwrite").parquet("in/trips")`,
  },
  {
    claim: "Overwrite another path, where a cache is not yet filled",
    only: "4",
    good: [`"overwrite").parquet("in/trips")`, `"overwrite").parquet("out/trips")`],
    observe,
    shows: { name: "rows left on disk", bad: 0, good: 4000 },
    python: `spark.read.parquet("in/trips").filter("id >= 0").cache().write.mode("overwrite").parquet("in/trips")`,
  },
];
