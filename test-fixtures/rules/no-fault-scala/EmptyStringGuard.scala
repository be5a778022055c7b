import org.apache.spark.sql._
import org.apache.spark.sql.functions._

object EmptyStringGuard {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().getOrCreate()
    def sorted(d: DataFrame, by: String = "") = if (by.nonEmpty) d.select(by) else d
    sorted(spark.table("t").select("id", "name", "amt")).show()
  }
}
