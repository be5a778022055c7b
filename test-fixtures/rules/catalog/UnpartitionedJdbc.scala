package fixtures.unpartitionedjdbc

import org.apache.spark.sql.{DataFrame, SparkSession}
import org.apache.spark.sql.functions._

class UnpartitionedJdbc(spark: SparkSession) {
  import spark.implicits._

  def wholeTable() = {
    spark.read.jdbc("jdbc:derby:shop", "orders", new java.util.Properties) // expect: unpartitioned-jdbc info
  }

  def byPredicates(names: Seq[String]) = {
    spark.read.jdbc("jdbc:derby:shop", "orders", names.toArray, new java.util.Properties)
  }

  def byColumn() = {
    spark.read.jdbc("jdbc:derby:shop", "orders", "id", 0L, 9L, 4, new java.util.Properties)
  }

  def oneOfTwoQueries(newest: Boolean) = {
    val query = if (newest) "(SELECT max(id) FROM orders) t" else "(SELECT min(id) FROM orders) t"
    spark.read.jdbc("jdbc:derby:shop", query, new java.util.Properties)
  }

  def oneOfTwoTables(open: Boolean) = {
    val table = if (open) "orders" else "invoices"
    spark.read.jdbc("jdbc:derby:shop", table, new java.util.Properties) // expect: unpartitioned-jdbc info
  }
}
