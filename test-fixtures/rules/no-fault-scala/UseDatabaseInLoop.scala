import org.apache.spark.sql._
import org.apache.spark.sql.functions._

object UseDatabaseInLoop {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().getOrCreate()
    for (tenant <- Seq("acme", "globex")) {
      spark.sql(s"USE $tenant")
      spark.table(s"staging.$tenant").write.mode("overwrite").saveAsTable("summary")
    }
  }
}
