from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
spark.table("shop.clicks").write.partitionBy("country").parquet("/out/clicks")  # expect: partitionby-without-repartition info
