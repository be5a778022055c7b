import type { Claim, Proof } from "../support/cases";
import { DRIVER_MEGABYTES, ROWS_SHUFFLED } from "../support/measures";

// The tables are far smaller than they are declared, so the threshold is scaled down with them.
const prepare = `spark.conf.set("spark.sql.autoBroadcastJoinThreshold", 100)`;

export const claims: Claim[] = [
  {
    claim: "Do not broadcast a large table",
    good: [/(F\.)?broadcast\(/, "("],
    shows: DRIVER_MEGABYTES,
    prepare,
    config: `[sizes]\ntrips = "900 GB"\nnotes = "50 GB"`,
    python: `spark.table("trips").join(F.broadcast(spark.table("notes")), "id").write.parquet("out/trips")`,
    scala: `spark.table("trips").join(broadcast(spark.table("notes")), "id").write.parquet("out/trips")`,
  },
];

export const proofs: Proof[] = [
  {
    claim: "Broadcast a small table that is above the threshold",
    fix: /^Broadcast/,
    cost: ROWS_SHUFFLED,
    prepare,
    config: `[sizes]\ntrips = "900 GB"\nnotes = "40 MB"`,
    python: `spark.table("trips").join(spark.table("notes"), "id").write.parquet("out/trips")`,
    scala: `spark.table("trips").join(spark.table("notes"), "id").write.parquet("out/trips")`,
  },
];
