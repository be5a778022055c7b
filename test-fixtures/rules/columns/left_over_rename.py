# A rename that has been done already harms nothing.
from pyspark.sql import SparkSession, functions as F

spark = SparkSession.builder.getOrCreate()

trees = spark.table("park.trees").select(F.col("kind").alias("species"), "metres")
again = trees.withColumnRenamed("kind", "species")  # expect: ignored-column info
never = trees.withColumnRenamed("age", "years")  # expect: ignored-column info
slip = trees.withColumnRenamed("meters", "height")  # expect: ignored-column

# So does a column that is kept by a slip, and left out by the next steps.
logs = spark.table("park.logs").select("species", "girths", "metres")
summed = logs.drop("girth").where("metres > 1").groupBy("species").agg(F.sum("metres"))  # expect: ignored-column info
spread = logs.drop("girth").where("metres > 1").distinct()  # expect: ignored-column
both = logs.drop("girth")  # expect: ignored-column
both.select("species").show()
both.write.parquet("/out/logs")
