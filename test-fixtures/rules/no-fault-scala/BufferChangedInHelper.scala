import org.apache.spark.sql._
import org.apache.spark.sql.functions._
import scala.collection.mutable.ListBuffer

object BufferChangedInHelper {
  def main(args: Array[String]): Unit = {
    val spark = SparkSession.builder().getOrCreate()
    def addAudit(cols: ListBuffer[String]): Unit = cols += "name"
    val cols = ListBuffer("id")
    addAudit(cols)
    spark.table("t").select("id", "name", "amt").select(cols.map(col): _*).groupBy("name").count().show()
  }
}
