import org.apache.spark.sql._
import org.apache.spark.sql.functions._

object PositionalFormat {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().getOrCreate()
    for (d <- args) spark.read.parquet(s"/in/$d").write.mode("overwrite").parquet("/out/%1$s/part_%1$s".format(d))
  }
}
