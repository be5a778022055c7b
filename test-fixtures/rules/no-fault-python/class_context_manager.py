from pyspark.sql import SparkSession, functions as F
spark = SparkSession.builder.getOrCreate()

class Cached:
    def __init__(self, df):
        self.df = df
    def __enter__(self):
        return self.df.persist()
    def __exit__(self, *exc):
        self.df.unpersist()
j = spark.table("a").join(spark.table("b"), "k")
with Cached(j):
    j.write.mode("overwrite").parquet("out/rows")
    print(j.count())
