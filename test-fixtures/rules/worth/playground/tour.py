# A quick start runs to be looked at.
from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()
spark.table("web.hits").write.partitionBy("site").parquet("/out/hits")  # expect: partitionby-without-repartition info
