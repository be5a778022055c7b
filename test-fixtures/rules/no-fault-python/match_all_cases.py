from pyspark.sql import SparkSession, functions as F
spark = SparkSession.builder.getOrCreate()
o = spark.createDataFrame([(1, 1, 2.0, "d1", "a"), (2, 1, 3.0, "d2", "b")], "id long, cust long, amt double, day string, status string")
c = spark.createDataFrame([(1, "n", "x")], "cust long, name string, city string")

def pick(df, kind):
    match kind:
        case "orders":
            return df.select("amt")
        case "customers":
            return df.select("name")
pick(o, "orders").show()
pick(c, "customers").show()
