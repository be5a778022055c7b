import org.apache.spark.sql._
import org.apache.spark.sql.functions._

object ModeVarInLoop {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().getOrCreate()
    var mode = SaveMode.Overwrite
    for (day <- Seq("mon", "tue")) {
      spark.read.parquet(s"/in/$day").write.mode(mode).parquet("/out/week")
      mode = SaveMode.Append
    }
  }
}
