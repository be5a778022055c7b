import org.apache.spark.sql.*

extension (frame: DataFrame) def save(path: String): Unit = frame.write.parquet(path)

@main def run(cities: String*): Unit =
  given spark: SparkSession = SparkSession.builder().getOrCreate()
  val trips = spark.table("a.x").distinct()
  if cities.isEmpty then
    println(trips.count())
    trips.save("/all") // expect: uncached-reuse
  else
    val rides = spark.table("a.y")
    cities.foreach: city =>
      println(rides.count()) // expect: action-in-loop
