from pyspark.sql import SparkSession, functions as F
spark = SparkSession.builder.getOrCreate()

import copy
source = {"path": "in"}
target = copy.deepcopy(source)
target["path"] = "out/rows"
spark.read.parquet(source["path"]).write.mode("overwrite").parquet(target["path"])
