from pyspark.sql import SparkSession, functions as F
spark = SparkSession.builder.getOrCreate()
o = spark.createDataFrame([(1, 1, 2.0, "d1", "a"), (2, 1, 3.0, "d2", "b")], "id long, cust long, amt double, day string, status string")

cfg = {}
cfg.setdefault("cols", []).append("amt")
o.select("id", *cfg["cols"]).select("amt").show()
