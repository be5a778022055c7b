from pyspark.sql import DataFrame


def widened(trips: DataFrame):
    trips.withColumns({"one": trips.km}).write.parquet("dbfs:/trips")  # expect: unavailable-api info
