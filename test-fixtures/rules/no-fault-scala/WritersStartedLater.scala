import org.apache.spark.sql._
import org.apache.spark.sql.functions._

object WritersStartedLater {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().getOrCreate()
    val writers = Seq("a", "b").map(t => spark.readStream.table(t).writeStream.format("console"))
    writers.foreach(_.start())
    spark.streams.awaitAnyTermination()
  }
}
