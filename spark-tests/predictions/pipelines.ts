import fc from "fast-check";

export const SOURCES = ["a", "b", "c"] as const;

/** Each table counts the passes that reach its last row. The settings make it too large to broadcast, unlike a limit. */
export const SETUP = `
spark.conf.set("spark.sql.autoBroadcastJoinThreshold", "300")
spark.conf.set("spark.sql.adaptive.autoBroadcastJoinThreshold", "-1")
spark.conf.set("spark.sql.inMemoryColumnarStorage.compressed", "false")
spark.conf.set("spark.sql.shuffle.partitions", "2")
for name in ${JSON.stringify(SOURCES)}:
    spark.sql(f"""CREATE GLOBAL TEMP VIEW {name} AS SELECT id * 7 % 60 AS k, id % 9 AS v
        FROM range(0, 60, 1, 2) WHERE id < 59 OR counted('{name}', id)""")
result = []
`;

const HEADER = [
  "from pyspark.sql import SparkSession, Window, functions as F",
  "spark = SparkSession.builder.getOrCreate()",
];

interface Choice {
  /** The new frame's name, and its number. */
  readonly name: string;
  readonly n: number;
  readonly other: string;
}

/** Spark may drop a sort, a window or a repartition from a plan. A key that counts under the frame's name shows it. */
function marked({ name }: Choice): string {
  return `F.expr("k + int(counted('${name}', k))")`;
}

function joined(other: string, how: string): string {
  return `join(${other}.withColumnRenamed("v", "w"), "k", "${how}").select("k", F.greatest("v", "w").alias("v"))`;
}

/** Every frame has the columns `k` and `v`, and filters keep most rows. */
const STEPS: readonly ((choice: Choice) => string)[] = [
  ({ n }) => `filter("k != ${n + 30}")`,
  ({ n }) => `filter("v != ${n + 30}")`,
  ({ n }) => `withColumn("v", F.col("v") + ${n})`,
  () => `withColumnRenamed("v", "w").select("k", F.abs("w").alias("v"))`,
  () => `coalesce(1)`,
  () => `limit(10)`,
  () => `localCheckpoint()`,
  ({ other }) => `union(${other})`,
  ({ other }) => joined(`F.broadcast(${other})`, "left"),
  ({ other }) => joined(other, "left"),
  ({ other }) => joined(other, "full"),
  ({ other }) => joined(other, "inner"),
  () => `groupBy("k").agg(F.max("v").alias("v"))`,
  () => `distinct()`,
  () => `dropDuplicates(["k"])`,
  (choice) => `orderBy(${marked(choice)})`,
  (choice) => `repartition(2, ${marked(choice)})`,
  (choice) => `withColumn("v", F.rank().over(Window.partitionBy("k").orderBy(${marked(choice)})))`,
];

const WRITE = `write.format("noop").mode("append").save()`;
const ACTIONS = [
  ...["count()", "collect()", WRITE].flatMap((action) => [action, action, action]),
  ..."show(2) first() take(2) isEmpty() toPandas() foreach(len) rdd.count()".split(" "),
];

const KINDS = ["step", "step", "step", "action", "action", "cache", "unpersist", "source"] as const;
const place = fc.nat(9999);
const move = fc.record({ kind: fc.constantFrom(...KINDS), frame: place, other: place, which: place });
type Move = typeof move extends fc.Arbitrary<infer Value> ? Value : never;

export interface Pipeline {
  /** What sparkvet reads. */
  readonly text: string;
  /** The same lines, each of which adds its cost to `result`. */
  readonly measured: string;
}

function pick<Item>(items: readonly Item[], index: number): Item {
  const item = items[index % items.length];
  if (item === undefined) throw new Error("nothing to pick from");
  return item;
}

function pipelineOf(moves: readonly Move[]): Pipeline {
  const lines = [...HEADER, `a = spark.table("global_temp.a")`];
  const frames = ["a"];
  const cached: string[] = [];
  const unread = SOURCES.slice(1);
  moves.forEach(({ kind: wanted, frame: index, other, which }, turn) => {
    // It opens with a step and ends with two actions, and mostly works on its latest frames.
    const kind = turn === 0 ? "step" : turn >= moves.length - 2 ? "action" : wanted;
    const frame = pick([...frames, ...frames.slice(-2), ...frames.slice(-2), ...frames.slice(-1)], index);
    const source = kind === "source" ? unread.shift() : undefined;
    if (source) {
      lines.push(`${source} = spark.table("global_temp.${source}")`);
      frames.unshift(source);
    } else if (kind === "action") lines.push(`${frame}.${pick(ACTIONS, which)}`);
    else if (kind === "cache") {
      lines.push(`${frame}.cache()`);
      cached.push(frame);
    } else if (kind === "unpersist" && cached.length > 0) lines.push(`${pick(cached, which)}.unpersist(True)`);
    else {
      const name = `f${turn}`;
      lines.push(`${name} = ${frame}.${pick(STEPS, which)({ name, n: turn, other: pick(frames, other) })}`);
      frames.push(name);
    }
  });
  const measured = lines.map((line) => `with measured() as cost: ${line}\nresult.append(cost)`);
  return { text: lines.join("\n"), measured: measured.join("\n") };
}

export function pipelines(count: number, seed: number): Pipeline[] {
  const moves = fc.array(move, { minLength: 5, maxLength: 10 });
  return fc.sample(moves, { numRuns: count, seed, unbiased: true }).map(pipelineOf);
}
