import assert from "node:assert/strict";
import { type Cost, SESSIONS } from "../support/session";

// What uncached-reuse takes for no repeat, each beside a look-alike that is one.

const URL = "jdbc:derby:memory:repeats;create=true";
const ACCOUNTS = `spark.range(0, 100, 1, 1).write.jdbc("${URL}", "accounts", mode="overwrite")`;

const LINES = `
from pyspark.sql import Window, functions as F
spark.range(0, 100, 1, 2).selectExpr("id", "id % 2 AS line", "id % 5 AS day").write.parquet("lines")
lines = spark.read.parquet("lines")`;

const RANKED = (key: string): string =>
  `lines.withColumn("n", F.rank().over(Window.partitionBy("${key}").orderBy("id")))`;

/** A step, and the rows that it shuffles for its two lines in two jobs, as a multiple of those for all rows in one. */
const SLICED: readonly (readonly [string, number])[] = [
  ['lines.groupBy("line", "id").count()', 1],
  ["lines.distinct()", 1],
  ['lines.dropDuplicates(["line", "id"])', 1],
  ["lines.repartition(3)", 1],
  ["lines.distinct().union(lines.selectExpr('id + 100', 'line', 'day').distinct())", 1],
  [RANKED("line"), 1],
  [RANKED("day"), 2],
  ['lines.dropDuplicates(["id"])', 2],
  ['lines.rollup("line", "id").count()', 1],
  ['lines.distinct().rollup("line").agg(F.sum("id"), F.sum("day"))', 2],
  ['lines.groupBy("id").agg(F.max("line").alias("line"))', 2],
];

for (const session of SESSIONS) {
  describe(`repeated work, on Spark ${session.version}`, () => {
    it("zipWithIndex runs a job only for an RDD of several partitions", async () => {
      const program = `
result = []
for split in [{}, dict(column="id", lowerBound=0, upperBound=100, numPartitions=4)]:
    rows = spark.read.jdbc("${URL}", "accounts", **split).rdd.map(lambda row: row.id)
    with measured() as cost: rows.zipWithIndex()
    result.append(cost)`;
      const { result } = await session.run<Cost[]>(program, { setup: ACCOUNTS });
      assert.deepEqual(
        result.map(({ jobs }) => jobs),
        [0, 1],
      );
    });

    it("a database's one partition is still shuffled for an aggregation, unlike that of coalesce(1)", async () => {
      const program = `
result = []
for rows in [spark.read.jdbc("${URL}", "accounts"), spark.range(0, 100, 1, 2).coalesce(1)]:
    with measured() as cost: rows.groupBy(rows.id + 1).count().collect()
    result.append(cost)`;
      const { result } = await session.run<Cost[]>(program, { setup: ACCOUNTS });
      assert.deepEqual(
        result.map(({ shuffled }) => shuffled),
        [100, 0],
      );
    });

    it("an RDD finds its shuffle files again after a preview, and a DataFrame does not", async () => {
      const program = `
result = []
for rebuilt in [True, False]:
    rows = spark.range(0, 100, 1, 2).filter("counted('rows', id)").repartition(3)
    if rebuilt: rows = spark.createDataFrame(rows.rdd, rows.schema)
    rows.show(5)
    with measured() as cost: rows.write.mode("overwrite").parquet("out")
    result.append(cost)
totals = spark.range(0, 100, 1, 2).filter("counted('rows', id)").rdd.map(lambda row: (row.id % 7, 1)).reduceByKey(max)
totals.take(1)
with measured() as cost: totals.collect()
result.append(cost)`;
      const { result } = await session.run<Cost[]>(program);
      assert.deepEqual(
        result.map(({ evaluated }) => evaluated),
        [{}, { rows: 100 }, {}],
      );
    });

    it("a job calls no UDF whose column it does not need, though it needs others of that step", async () => {
      const program = `
calls = spark.sparkContext.accumulator(0)
tallied = F.udf(lambda value: calls.add(1) or str(value))
rows = lines.select("day", tallied("id").alias("text"))
result = []
for column in ["day", "text"]:
    rows.select(column).collect()
    result.append(calls.value)`;
      assert.deepEqual((await session.run<number[]>(program, { setup: LINES })).result, [0, 100]);
    });

    for (const [step, passes] of SLICED)
      it(`two disjoint slices make ${passes === 1 ? "one pass" : "two passes"} of ${step}`, async () => {
        const program = `
rows = ${step}
with measured() as whole: rows.write.parquet("all")
with measured() as sliced:
    rows.where("line = 0").write.parquet("a")
    rows.where("line != 0").write.parquet("b")
result = [whole, sliced]`;
        const [whole, sliced] = (await session.run<[Cost, Cost]>(program, { setup: LINES })).result;
        assert.equal(Math.round(sliced.shuffled / whole.shuffled), passes);
      });
  });
}
