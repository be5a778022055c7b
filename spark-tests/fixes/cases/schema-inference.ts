import type { Claim } from "../support/cases";
import { probed } from "../support/measures";

const shows = probed("records read", "sum(stage.inputRecords() for stage in stages())");

export const claims: Claim[] = [
  {
    claim: "Give CSV a schema",
    good: [/option\("inferSchema", "true"\)/, `schema("id int, day int")`],
    shows,
    prepare: `Path("in/days.csv").write_text("".join(f"{n},{n % 3}\\n" for n in range(4000)))`,
    python: `spark.read.option("inferSchema", "true").csv("in/days.csv").toDF("id", "day").write.parquet("out/days")`,
    scala: `spark.read.option("inferSchema", "true").csv("in/days.csv").toDF("id", "day").write.parquet("out/days")`,
  },
  {
    claim: "Give JSON a schema",
    good: ["read.json", `read.schema("id long").json`],
    shows,
    prepare: `Path("in/ids.json").write_text("".join('{"id": %d}\\n' % n for n in range(4000)))`,
    python: `spark.read.json("in/ids.json").write.parquet("out/ids")`,
    scala: `spark.read.json("in/ids.json").write.parquet("out/ids")`,
  },
];
