from pyspark.sql import SparkSession, functions as F

spark = SparkSession.builder.getOrCreate()

trips = spark.table("city.trips")
next_release = trips.agg(F.count_if(F.col("km") > 5))  # expect: unavailable-api info
two_releases_on = trips.limit(1).toArrow()  # expect: unavailable-api
