import org.apache.spark.sql._

class SignsOfSize(spark: SparkSession) {
  def onlyTheSchemaIsSoNamed(): Unit =
    spark.table("config.trips").collect().foreach(println) // expect: unbounded-collect

  def theTableIsSoNamed(): Unit =
    spark.table("trips.config").collect().foreach(println) // expect: unbounded-collect info
}
