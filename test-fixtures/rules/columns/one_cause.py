from pyspark.sql import SparkSession

spark = SparkSession.builder.getOrCreate()


def one_select_lacks_two():
    calls = spark.table("port.calls").select("ship", "day")
    return calls.select("ship", "tonnage", "harbour")  # expect: unknown-column error


def missed_again_further_down():
    calls = spark.table("port.calls").select("ship", "day")
    heavy = calls.withColumn("heavy", calls["tonnage"] > 9)  # expect: unknown-column error
    return heavy.groupBy("tonnage").count()


def each_slip_has_its_cure():
    calls = spark.table("port.calls").select("vessel", "harbour")
    return calls.select(
        "vesel",  # expect: unknown-column error
        "harbor",  # expect: unknown-column error
    )


def a_bare_from_gives_every_column():
    return spark.sql("FROM port.calls").select("ship")


def one_column_taken_twice():
    return spark.sql("SELECT c.ship, c.day, ship FROM port.calls c").select("ship")


def renamed_in_a_view():
    spark.table("geo.fires").select("cell_100m", "area").createOrReplaceTempView("fires")
    spark.table("geo.zones").select("grid", "zone").createOrReplaceTempView("zones")
    spark.table("geo.parks").select("grid", "park").createOrReplaceTempView("parks")
    spark.sql("select zone from fires join zones on fires.grid = zones.grid").show()  # expect: unknown-column error
    spark.sql("select park from fires join parks on fires.grid = parks.grid").show()


def missed_by_two_branches():
    fires = spark.table("geo.fires").select("cell_100m", "area")
    fires.groupBy("grid").count().show()  # expect: unknown-column error
    fires.orderBy("area").select("grid").show()


def slip_twice_in_a_statement():
    spark.createDataFrame([], "flag string, tons double").createOrReplaceTempView("ships")
    spark.sql("select tonnes, count(*) from ships group by tonnes").show()  # expect: unknown-column error
    spark.sql("select tonnes from ships").show()  # expect: unknown-column error
