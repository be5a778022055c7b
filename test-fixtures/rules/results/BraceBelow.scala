import org.apache.spark.rdd.RDD

object BraceBelow {
  def save(lines: RDD[String]): Unit =
  {
    lines.flatMap
    {
      line => line.split(" ")
    }.saveAsTextFile("/words")
  }

  def forget(lines: RDD[String]): Unit =
  {
    lines.flatMap // expect: discarded-transformation
    {
      line => line.split(" ")
    }
    lines.saveAsTextFile("/lines")
  }
}
