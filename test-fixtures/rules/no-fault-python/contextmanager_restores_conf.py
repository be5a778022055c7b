from pyspark.sql import SparkSession, functions as F
spark = SparkSession.builder.getOrCreate()
o = spark.createDataFrame([(1, 1, 2.0, "d1", "a"), (2, 1, 3.0, "d2", "b")], "id long, cust long, amt double, day string, status string")

from contextlib import contextmanager
@contextmanager
def dynamic():
    spark.conf.set("spark.sql.sources.partitionOverwriteMode", "dynamic")
    yield
    spark.conf.set("spark.sql.sources.partitionOverwriteMode", "static")
with dynamic():
    for s in ["a", "b"]:
        o.filter(o.status == s).write.mode("overwrite").partitionBy("status").parquet("out/rows")
assert spark.read.parquet("out/rows").count() == 2
