import org.apache.spark.sql._
import org.apache.spark.sql.functions._

object OptionIsDefined {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().getOrCreate()
    def keep(d: DataFrame, minQty: Option[Int] = None) = if (minQty.isDefined) d.withColumn("ok", col("qty") >= minQty.get) else d
    keep(spark.table("t").select("id", "name", "amt")).show()
  }
}
