import type { Proof } from "../support/cases";
import { FILES } from "../support/measures";

const AGGREGATE = `spark.table("trips").groupBy("km").count().write.parquet("out/counts")`;

// The tests' session has coalescing off, which Spark by default has on.
const whole = (off: string): string => `
  spark.conf.set("spark.sql.adaptive.coalescePartitions.enabled", "true")
  spark.conf.set("spark.sql.adaptive.enabled", ${off})
  ${AGGREGATE}`;

const coalescing = `
  spark.sql("SET spark.sql.adaptive.coalescePartitions.enabled=false")
  ${AGGREGATE}`;

export const proofs: Proof[] = [
  {
    claim: "Switch adaptive execution on",
    fix: /^Switch it on/,
    cost: FILES,
    python: whole("False"),
    scala: whole("false"),
  },
  { claim: "Switch coalescing on", fix: /^Switch it on/, cost: FILES, python: coalescing, scala: coalescing },
];
