package fixtures.unusedcache

import org.apache.spark.sql.{DataFrame, SparkSession}
import org.apache.spark.sql.functions._

class UnusedCache(spark: SparkSession) {
  import spark.implicits._

  def oneReader(): Unit = {
    val rows = spark.table("a.x").distinct.persist() // expect: unused-cache info
    rows.write.parquet("/out")
  }

  def returned() = {
    spark.table("a.x").distinct.cache
  }

  // The value of `source` is not indented.
  def countedAndReturned(isNew: Boolean): DataFrame = {
    val table = "a.x"
    val source =
    if (isNew) {
      spark.table(table)
    } else {
      spark.table("a.y")
    }

    val rows = spark.table("b").join(source, "k").cache()
    println(rows.count())
    rows
  }

  def sampledForASort(): Unit = {
    spark.table("a.x").distinct.cache.orderBy("at").write.parquet("/out")
  }

  def readInALambdaThatIsPassedOn(server: java.util.List[Int => Long]): Unit = {
    val rows = spark.table("a.x").distinct.cache()
    rows.write.parquet("/out")
    server.add(day => rows.where(col("day") === day).count())
  }

  def theLambdaHasAFrameOfItsOwn(server: java.util.List[DataFrame => Long]): Unit = {
    val rows = spark.table("a.x").distinct.cache() // expect: unused-cache info
    rows.write.parquet("/out")
    server.add(rows => rows.count())
  }
}
