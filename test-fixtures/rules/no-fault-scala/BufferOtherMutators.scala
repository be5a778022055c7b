import org.apache.spark.sql._
import org.apache.spark.sql.functions._
import scala.collection.mutable.ListBuffer

object BufferOtherMutators {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().getOrCreate()
    val cols = ListBuffer("id")
    cols.prepend("name")
    spark.table("t").select("id", "name", "amt").select(cols.map(col): _*).groupBy("name").count().show()
  }
}
