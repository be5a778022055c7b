import org.apache.spark.sql.{DataFrame, SparkSession}
import org.apache.spark.sql.functions._
import genomics.Implicits._

object UnseenMethod {
  def withGenes(variants: DataFrame): DataFrame =
    if (variants.isEmpty) variants else variants.groupByLocus(col("sample")).agg(collect_list("gene").as("genes"))

  def main(args: Array[String]): Unit = {
    val variants = SparkSession.builder().getOrCreate().table("lab.variants").select("sample", "gene")
    withGenes(variants).select("genes").printSchema()
    variants.select("genes").printSchema() // expect: unknown-column error
  }
}
