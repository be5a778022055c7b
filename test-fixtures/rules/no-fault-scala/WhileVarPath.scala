import org.apache.spark.sql._
import org.apache.spark.sql.functions._

object WhileVarPath {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().getOrCreate()
    var day = java.time.LocalDate.now
    while (day.getYear > 2020) {
      spark.read.parquet(s"/in/$day").write.mode("overwrite").parquet(s"/out/$day")
      day = day.minusDays(1)
    }
  }
}
