import org.apache.spark.sql.{DataFrame, SparkSession}

object KeptFolds {
  def folds(spark: SparkSession, count: Int): Seq[DataFrame] =
    (0 to count).map { fold =>
      val train = spark.table("ml.rows").where(s"fold != $fold").cache() // expect: cache-leak info
      train.count() // expect: action-in-loop info
      train
    }
}
