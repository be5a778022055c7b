import org.apache.spark.sql._
import org.apache.spark.sql.functions._
import org.apache.spark.sql.expressions.Window

object EmptySeqGuard {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().getOrCreate()
    def rank(d: DataFrame, order: Seq[Column] = Nil) =
      if (order.nonEmpty) d.withColumn("rn", row_number().over(Window.partitionBy("id").orderBy(order: _*))) else d
    rank(spark.table("t").select("id", "name", "amt")).show()
  }
}
