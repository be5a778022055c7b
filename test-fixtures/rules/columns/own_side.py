from pyspark.sql import SparkSession, functions as F

spark = SparkSession.builder.getOrCreate()
people = spark.table("club.people").select("id", "name")
posts = spark.table("club.posts").select("post", "id")
both = people.join(posts, people.id == posts.id)

both.select([people[name] for name in people.columns]).printSchema()
both.select([people[name] for name in ["id", "name"]]).printSchema()
both.select([F.col(name) for name in people.columns]).printSchema()  # expect: ambiguous-column error
both.select([people[name] for name in ["id", "post"]]).printSchema()  # expect: unknown-column error


def with_method(rows):
    rows = rows.drop(some_name())
    earlier = F.col("method") if "method" in rows.columns else None
    return rows.withColumn("method", F.when(F.col("id") > 1, "mean").otherwise(earlier))


with_method(people).printSchema()
