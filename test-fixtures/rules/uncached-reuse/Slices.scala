package fixtures.slices

import org.apache.spark.sql._
import org.apache.spark.sql.functions._

class Slices(spark: SparkSession) {
  def aKeyAndItsOpposite(): Unit = {
    val rows = spark.table("shop.lines").distinct().groupBy("line", "day").agg(sum("net").as("net"))
    rows.where(col("line") === "GD").write.parquet("/out/a")
    rows.where(col("line") =!= "GD").write.parquet("/out/b")
  }

  def aTestAndItsNegation(lines: Seq[String]): Unit = {
    val rows = spark.table("shop.lines").distinct().groupBy("line", "day").agg(sum("net").as("net"))
    rows.where(col("line").isin(lines: _*)).write.parquet("/out/a")
    rows.where(!col("line").isin(lines: _*)).write.parquet("/out/b")
  }

  def byAResult(): Unit = {
    val rows = spark.table("shop.lines").distinct().groupBy("line", "day").agg(sum("net").as("net"))
    rows.where(col("net") < 10).write.parquet("/out/a")
    rows.where(col("net") >= 10).write.parquet("/out/b") // expect: uncached-reuse
  }
}
