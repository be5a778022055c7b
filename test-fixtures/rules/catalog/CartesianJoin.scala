// rules: cartesian-join
package fixtures.cartesianjoin

import org.apache.spark.sql.{DataFrame, SparkSession}
import org.apache.spark.sql.functions._

class CartesianJoin(spark: SparkSession) {
  import spark.implicits._

  def inequality(df: DataFrame, other: DataFrame) = {
    df.join(other, df("k") =!= other("k")) // expect: cartesian-join
  }

  def using(df: DataFrame, other: DataFrame) = {
    df.join(other, Seq("k"), "left")
  }

  def subquery() = {
    spark.sql("SELECT * FROM a.x WHERE k IN (SELECT k FROM a.y)")
  }
}
