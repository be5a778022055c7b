package fixtures.cacheinrecord

import org.apache.spark.sql.{DataFrame, SparkSession}

case class Loaded(name: String, rows: DataFrame, size: Long)

class CacheInRecord(spark: SparkSession) {
  def readLater(names: Seq[String]): Unit = {
    val all = names.map { name =>
      val rows = spark.table(name).distinct.cache
      Loaded(name, rows, rows.count)
    }
    all.foreach(each => each.rows.write.parquet(each.name))
  }
}
