// rules: unused-cache
package fixtures.unusedcache

import org.apache.spark.sql.{DataFrame, SparkSession}
import org.apache.spark.sql.functions._

class UnusedCache(spark: SparkSession) {
  import spark.implicits._

  def oneReader(): Unit = {
    val rows = spark.table("a.x").distinct.persist() // expect: unused-cache
    rows.write.parquet("/out")
  }

  def returned() = {
    spark.table("a.x").distinct.cache
  }

  def sampledForASort(): Unit = {
    spark.table("a.x").distinct.cache.orderBy("at").write.parquet("/out")
  }
}
