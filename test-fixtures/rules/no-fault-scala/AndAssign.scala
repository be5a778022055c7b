import org.apache.spark.sql._
import org.apache.spark.sql.functions._

object AndAssign {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().getOrCreate()
    val a = spark.table("a")
    val b = spark.table("b")
    var cond = a("ts") > b("start")
    cond &&= a("id") === b("id")
    a.join(b, cond).select(a("ts")).write.parquet("/out")
  }
}
