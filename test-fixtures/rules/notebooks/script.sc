import $ivy.`org.apache.spark::spark-sql:3.5.5`
import org.apache.spark.sql.SparkSession

val session = SparkSession.builder().getOrCreate()
val rows = session.table("a.x").collect() // expect: unbounded-collect
