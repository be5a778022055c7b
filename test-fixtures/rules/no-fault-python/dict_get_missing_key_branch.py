from pyspark.sql import SparkSession, functions as F
spark = SparkSession.builder.getOrCreate()
o = spark.createDataFrame([(1, 1, 2.0, "d1", "a"), (2, 1, 3.0, "d2", "b")], "id long, cust long, amt double, day string, status string")
c = spark.createDataFrame([(1, "n", "x")], "cust long, name string, city string")

def clean(df, cfg):
    if cfg.get("has_amount"):
        df = df.withColumn("amt", F.round("amt", 2))
    return df
clean(o, {"has_amount": True}).show()
clean(c, {"table": "customers"}).show()
