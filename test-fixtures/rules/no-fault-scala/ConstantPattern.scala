import org.apache.spark.sql._
import org.apache.spark.sql.functions._

object Kinds {
  val Sales = "sales"
  val Stock = "stock"
}

object ConstantPattern {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().getOrCreate()
    def measure(d: DataFrame, kind: String) = kind match {
      case Kinds.Sales => d.select("amt")
      case Kinds.Stock => d.select("qty")
    }
    measure(spark.table("sales").select("id", "amt"), Kinds.Sales).show()
  }
}
