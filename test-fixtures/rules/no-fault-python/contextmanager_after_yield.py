from pyspark.sql import SparkSession, functions as F
spark = SparkSession.builder.getOrCreate()

from contextlib import contextmanager
@contextmanager
def cached(df):
    df.cache()
    try:
        yield df
    finally:
        df.unpersist()
with cached(spark.table("a").join(spark.table("b"), "k")) as j:
    j.write.mode("overwrite").parquet("out/rows")
    print(j.count())
