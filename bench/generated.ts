const SESSION = "from pyspark.sql import SparkSession, functions as F\nspark = SparkSession.builder.getOrCreate()\n";
const READ = `${SESSION}df = spark.table("a.b")\n`;
const WRITE = 'df.write.parquet("/out")\n';

function repeated(count: number, part: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => part(index)).join("");
}

/** Five lines for each step. */
export function job(steps: number): string {
  const step = (n: number): string =>
    `def step${n}():\n    rows = spark.table("a.t${n}").where(F.col("n") > ${n})\n    sums = rows.groupBy("k").count()\n    print(sums.count())\n    sums.write.parquet("/out/${n}")\n`;
  return SESSION + repeated(steps, step);
}

/** Programs that grow in one way each. */
export const SHAPES: Readonly<Record<string, (size: number) => string>> = {
  lines: job,
  "chain length": (size) => READ + repeated(size, (n) => `df = df.where("n > ${n}")\n`) + WRITE,
  branches: (size) => READ + repeated(size, (n) => `if flag${n}:\n    df = df.where("n > ${n}")\n`) + WRITE,
  calls: (size) => `${READ}def narrow(df):\n    return df.where("ok")\n${"df = narrow(df)\n".repeat(size)}${WRITE}`,
};
