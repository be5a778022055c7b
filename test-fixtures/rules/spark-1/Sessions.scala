import org.apache.spark.rdd.RDD
import org.apache.spark.sql.{Row, SQLContext}

object Sessions {
  def paired(names: RDD[(String, String)], visits: RDD[(String, Row)]) = names.join(visits)

  def joinsByKey(sqlContext: SQLContext): Unit = {
    val names = sqlContext.table("web.users").map(row => (row.getString(0), row.getString(1)))
    val visits = sqlContext.table("web.visits").map(row => (row.getString(0), row))
    paired(names, visits).saveAsTextFile("/out/sessions")
  }

  def readsItsCacheTwice(sqlContext: SQLContext): Unit = {
    val visits = sqlContext.table("web.visits").map(row => (row.getString(0), 1)).cache()
    visits.groupByKey().saveAsTextFile("/out/visits")
    visits.reduceByKey(_ + _).saveAsTextFile("/out/totals")
  }
}
