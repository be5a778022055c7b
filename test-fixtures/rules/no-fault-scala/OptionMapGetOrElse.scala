import org.apache.spark.sql._
import org.apache.spark.sql.functions._

object OptionMapGetOrElse {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().getOrCreate()
    val j = spark.table("orders").join(spark.table("items"), "sku")
    args.headOption.map(p => j.write.parquet(p)).getOrElse(j.write.saveAsTable("out"))
  }
}
