package shop.jobs

import org.apache.spark.sql.{DataFrame, SparkSession}
import shop.common._
import shop.common.Tables.{joined => both, logged, save}

class Everything(spark: SparkSession) extends Report(spark) {
  lazy val rows: DataFrame = session.table("a.x")
}

object Jobs {
  implicit val spark: SparkSession = SparkSession.builder().getOrCreate()

  def inherited(): Unit = new Everything(spark).preview()

  def extended() = both.sampleRows.collect()

  def overloaded(): Unit = {
    val rows = both
    logged("both") {
      save(rows)
      save(rows, "/again") // expect: uncached-reuse
    }
  }

  def wrapped(): Unit = {
    val named = Named("rows", both)
    val Named(_, frame) = named.copy(name = "other")
    save(named.frame)
    Option(frame).foreach(save(_, "/again")) // expect: uncached-reuse
  }

  def inAMap(): Unit = {
    val frames = Map("small" -> both.limit(1), "large" -> spark.table("a.z"))
    frames("small").collect()
    frames("large").collect() // expect: unbounded-collect
  }

  def eachTarget(targets: Seq[Target]): Seq[Long] = targets.map(_.read.count())
}
