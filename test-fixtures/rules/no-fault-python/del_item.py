from pyspark.sql import SparkSession, functions as F
spark = SparkSession.builder.getOrCreate()
o = spark.createDataFrame([(1, 1, 2.0, "d1", "a"), (2, 1, 3.0, "d2", "b")], "id long, cust long, amt double, day string, status string")
c = spark.createDataFrame([(1, "n", "x")], "cust long, name string, city string")

cols = o.columns
del cols[cols.index("cust")]
o.select(cols).join(c, o.id == c.cust).select("cust").show()
mapping = {"amt": "amount", "legacy": "old"}
for name in list(mapping):
    if name not in o.columns:
        del mapping[name]
o.select([F.col(a).alias(b) for a, b in mapping.items()]).show()
