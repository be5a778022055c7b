from pyspark.sql import DataFrame, SparkSession, Window, functions as F

spark = SparkSession.builder.getOrCreate()

countries = spark.table("ref.countries").distinct()
print(countries.count())
countries.coalesce(1).write.partitionBy("continent").csv("/out/countries")
countries.toPandas()

spark.read.parquet("s3://lake/events/2026").toPandas()  # expect: unbounded-collect error
spark.read.parquet("s3://lake/events/2026").where("late").toPandas()  # expect: unbounded-collect
spark.read.parquet("s3://lake/events/2026").groupBy("user").count().collect()  # expect: unbounded-collect info
