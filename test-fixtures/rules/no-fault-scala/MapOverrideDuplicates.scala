import org.apache.spark.sql._
import org.apache.spark.sql.functions._

object MapOverrideDuplicates {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().getOrCreate()
    val types = Map("id" -> "long", "amt" -> "double") ++ Map("amt" -> "decimal(18,2)")
    spark.table("t").select("id", "name", "amt").select(types.keys.toSeq.map(c => col(c).cast(types(c))): _*).write.parquet("/out")
  }
}
