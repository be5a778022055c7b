from pyspark.sql import SparkSession

builder = SparkSession.builder.master("local[*]")
spark = builder.config("spark.sql.adaptive.enabled", "false").getOrCreate()  # expect: aqe-disabled info
