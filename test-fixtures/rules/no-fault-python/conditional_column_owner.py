from pyspark.sql import SparkSession, functions as F
spark = SparkSession.builder.getOrCreate()
o = spark.createDataFrame([(1, 1, 2.0, "d1", "a"), (2, 1, 3.0, "d2", "b")], "id long, cust long, amt double, day string, status string")
c = spark.createDataFrame([(1, "n", "x")], "cust long, name string, city string")

j = o.join(c, o.cust == c.cust)
j.select([o[x] if x in o.columns else c[x] for x in ["id", "name"]]).show()
