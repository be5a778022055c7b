from pyspark.sql import SparkSession, functions as F
spark = SparkSession.builder.getOrCreate()
o = spark.createDataFrame([(1, 1, 2.0, "d1", "a"), (2, 1, 3.0, "d2", "b")], "id long, cust long, amt double, day string, status string")
c = spark.createDataFrame([(1, "n", "x")], "cust long, name string, city string")

import json
CONFIG = json.loads('{"orders": {"money": true}, "customers": {"money": false}}')
def clean(df, table):
    if CONFIG[table]["money"]:
        df = df.withColumn("amt", F.round("amt", 2))
    return df
clean(o, "orders").show()
clean(c, "customers").show()
