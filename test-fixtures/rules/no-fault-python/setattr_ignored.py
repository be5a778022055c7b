from pyspark.sql import SparkSession, functions as F
spark = SparkSession.builder.getOrCreate()
c = spark.createDataFrame([(1, "n", "x")], "cust long, name string, city string")

class Job:
    key = "id"
    def __init__(self, cfg):
        for name, value in cfg.items():
            setattr(self, name, value)
    def run(self, df):
        df.select(self.key).show()
Job({"key": "name"}).run(c)
