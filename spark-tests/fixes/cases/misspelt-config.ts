import type { Claim, Proof, Trap } from "../support/cases";
import { FILES } from "../support/measures";

export const claims: Claim[] = [
  {
    claim: "A key in the wrong case is ignored",
    good: ["timezone", "timeZone"],
    shows: { name: "time zone", bad: "UTC", good: "Asia/Tokyo" },
    python: `
      spark.conf.set("spark.sql.session.timezone", "Asia/Tokyo")
      print(spark.sql("SELECT current_timezone()").first()[0])`,
  },
];

const program = `
  spark.conf.set("spark.sql.shuffle.partition", "2")
  spark.table("trips").groupBy("km").count().write.parquet("out/counts")`;

export const proofs: Proof[] = [
  {
    claim: "The real key takes effect",
    fix: /^Use spark\.sql\.shuffle\.partitions/,
    cost: FILES,
    python: program,
    scala: program,
  },
];

export const traps: Trap[] = [
  {
    claim: "the real key would throw on a running session",
    naive: ["memroy", "memory"],
    ours: "withheld",
    python: `
      spark.conf.set("spark.executor.memroy", "1g")
      print("set")`,
  },
  {
    claim: "the misspelt key is read back",
    naive: [`partition", "2"`, `partitions", "2"`],
    ours: "withheld",
    python: `
      spark.conf.set("spark.sql.shuffle.partition", "2")
      print(spark.conf.get("spark.sql.shuffle.partition"))`,
  },
];
