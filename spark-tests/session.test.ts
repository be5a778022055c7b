import assert from "node:assert/strict";
import { type Cost, SESSIONS } from "./support/session";

const ROWS = `rows = spark.range(0, 100, 1, 2).filter("counted('rows', id)")`;

for (const session of SESSIONS) {
  describe(`the measurements, on Spark ${session.version}`, () => {
    it("count jobs, tasks and rows", async () => {
      const outcome = await session.run("print(len(rows.repartition(3).collect()), spark.version)", { setup: ROWS });
      assert.deepEqual(outcome, {
        jobs: 2,
        stages: [2, 3],
        shuffled: 100,
        evaluated: { rows: 100 },
        stdout: `100 ${session.version}\n`,
        result: null,
      });
    });

    it("cover a part of a program", async () => {
      const program = "rows.collect()\nwith measured() as result: rows.collect()";
      const { evaluated, result } = await session.run<Cost>(program, { setup: ROWS });
      assert.deepEqual([evaluated, result.evaluated, result.stages], [{ rows: 200 }, { rows: 100 }, [2]]);
    });

    it("start clean, even after a program that raised", async () => {
      const untidy = `
rows.cache().createTempView("v")
rows.write.saveAsTable("t")
rows.write.parquet("out")
spark.conf.set("spark.sql.shuffle.partitions", "7")
raise ValueError("untidy")`;
      for (let turn = 0; turn < 2; turn++) {
        const setup = `${ROWS}\nresult = spark.conf.get("spark.sql.shuffle.partitions")`;
        const { error = "", evaluated, result } = await session.attempt(untidy, { setup });
        assert.match(error, /ValueError: untidy/);
        assert.deepEqual([evaluated, result], [{ rows: 100 }, "4"]);
      }
    });
  });
}
