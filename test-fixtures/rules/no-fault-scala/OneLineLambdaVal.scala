import org.apache.spark.sql._
import org.apache.spark.sql.functions._

class Scaler(n: Int) {
  def run(d: DataFrame): Long = d.rdd.map { r => val n = r.getInt(0); n * 2 }.count()
}

object OneLineLambdaVal {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().getOrCreate()
    println(new Scaler(1).run(spark.table("t")))
  }
}
