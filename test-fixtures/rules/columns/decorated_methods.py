from functools import wraps

from pyspark.sql import SparkSession, functions as F

spark = SparkSession.builder.getOrCreate()


def timed(work):
    @wraps(work)
    def wrapper(*args, **kwargs):
        return work(*args, **kwargs)

    return wrapper


class Labels:
    @timed
    def own(self, name, label):
        return F.concat(F.col(name), F.lit(label))

    @classmethod
    @timed
    def shared(cls, name, label):
        return F.concat(F.col(name), F.lit(label))

    @staticmethod
    @timed
    def plain(name, label):
        return F.concat(F.col(name), F.lit(label))


ships = spark.table("sea.ships").select("port")
ships.select(Labels().own("port", "a"), Labels.shared("port", "b"), Labels().plain("port", "c")).printSchema()
ships.select(Labels().own("flag", "port")).printSchema()  # expect: unknown-column error
ships.select(Labels.shared("tons", "port")).printSchema()  # expect: unknown-column error
