import org.apache.spark.sql._
import org.apache.spark.sql.functions._

object StringTestGuard {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().getOrCreate()
    def measure(d: DataFrame, kind: String) = if (kind.equalsIgnoreCase("stock")) d.select("qty") else d.select("amt")
    measure(spark.table("sales").select("id", "amt"), "sales").show()
    measure(spark.table("stock").select("id", "qty"), "stock").show()
  }
}
