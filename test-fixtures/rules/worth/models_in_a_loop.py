from pyspark.ml.clustering import KMeans
from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()


def one_model_for_each_k():
    points = spark.table("geo.points").cache()
    for k in [10, 100, 1000]:
        KMeans(k=k).fit(points).save(f"/models/{k}")


def reads_one_row(topics):
    for topic in topics:
        version = spark.read.parquet("/alerts").limit(1).collect()
        print(topic, version)
