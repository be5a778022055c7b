import org.apache.spark.sql._
import org.apache.spark.sql.functions._
import scala.util.Try

object TryFallbackWrite {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().getOrCreate()
    val j = spark.table("orders").join(spark.table("items"), "sku")
    Try(j.write.insertInto("out")).getOrElse(j.write.saveAsTable("out"))
  }
}
