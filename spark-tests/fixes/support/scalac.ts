import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { scratch } from "../../../server/test/support/scratch";
import { type Installation, JVM_OPTIONS } from "../../support/install";

/** Compiles the files against Spark's jars, in one run of the compiler that pyspark ships, and gives their jar. */
export function compileScala({ sparkHome }: Installation, files: Readonly<Record<string, string>>): string {
  const cwd = scratch(files);
  const jar = join(cwd, "compiled.jar");
  const compiler = [...JVM_OPTIONS, "-cp", join(sparkHome, "jars/*"), "scala.tools.nsc.Main", "-usejavacp", "-nowarn"];
  const { status, stdout, stderr } = spawnSync("java", [...compiler, "-d", jar, ...Object.keys(files)], {
    cwd,
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(`Scala does not compile:\n${stdout}${stderr}`);
  return jar;
}

/** Gives statements what spark-shell gives them. */
export function asScalaObject(name: string, statements: string): string {
  return `import org.apache.spark.sql.{DataFrame, SparkSession}
import org.apache.spark.sql.functions._

object ${name} {
  def run(spark: SparkSession): Unit = {
    import spark.implicits._
${statements.replaceAll(/^(?=.)/gm, "    ")}
  }
}
`;
}
