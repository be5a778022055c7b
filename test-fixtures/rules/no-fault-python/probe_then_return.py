from pyspark.sql import SparkSession, functions as F
spark = SparkSession.builder.getOrCreate()
o = spark.createDataFrame([(1, 1, 2.0, "d1", "a"), (2, 1, 3.0, "d2", "b")], "id long, cust long, amt double, day string, status string")

def with_tax(df):
    try:
        df.select("tax")
    except Exception:
        return df
    return df.withColumn("gross", F.col("amt") + F.col("tax"))
with_tax(o).show()
