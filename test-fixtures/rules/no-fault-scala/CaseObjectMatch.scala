import org.apache.spark.sql._
import org.apache.spark.sql.functions._

sealed trait Feed
case object SalesFeed extends Feed
case object StockFeed extends Feed

object CaseObjectMatch {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().getOrCreate()
    def measure(d: DataFrame, feed: Feed) = feed match {
      case SalesFeed => d.select("amt")
      case StockFeed => d.select("qty")
    }
    measure(spark.table("sales").select("id", "amt"), SalesFeed).show()
    measure(spark.table("stock").select("id", "qty"), StockFeed).show()
  }
}
