from pyspark.sql import SparkSession, functions as F
spark = SparkSession.builder.getOrCreate()

DEFAULTS = {"mergeSchema": "true"}
opts = dict(DEFAULTS, checkpointLocation="out/state")
spark.readStream.format("rate").load().writeStream.options(**opts).start("out/rows").stop()
