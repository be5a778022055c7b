import shop.io.tables as tables
from shop import load_table

from ..io.tables import *

PREFIX = "shop."


def run():
    tables.to_driver(load_table("orders"))
    to_pandas(load("items").limit(5))
    load("calls").repartition(*KEYS).write.partitionBy("day").parquet("/out")
