import com.datastax.spark.connector._
import org.apache.spark.SparkContext

object Keyspace {
  def copy(sc: SparkContext, tables: Seq[String]): Unit =
    for (table <- tables) sc.cassandraTable("live", table).saveToCassandra("backup", table)

  def spread(sc: SparkContext, targets: Seq[String]): Unit =
    for (target <- targets) sc.cassandraTable("live", "trips").saveToCassandra(target, "trips") // expect: action-in-loop

  def settings(sc: SparkContext): Unit = println(sc.cassandraTable("live", "sitesettings").collect().mkString) // expect: unbounded-collect info

  def trips(sc: SparkContext): Unit = println(sc.cassandraTable("live", "trips").collect().mkString) // expect: unbounded-collect
}
