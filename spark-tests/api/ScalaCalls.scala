package sparkvet

import org.apache.spark.{PartitionEvaluator, PartitionEvaluatorFactory}
import org.apache.spark.api.java.JavaRDD
import org.apache.spark.rdd.RDD
import org.apache.spark.sql.{DataFrame, Dataset, Row}
import org.apache.spark.sql.functions.col
import org.apache.spark.sql.streaming.{GroupState, GroupStateTimeout, OutputMode}
import scala.reflect.runtime.universe

/** One call of each method that only Scala has, on the rows that observe.py makes. */
object ScalaCalls {
  type Item = (Long, Long, Long)

  def call(table: String, name: String, df: DataFrame): Any = {
    val spark = df.sparkSession
    import spark.implicits._
    def ds = df.as[Item]
    def grouped = ds.groupByKey(_._2)
    def other = spark.range(0, 50, 1, 2).map(id => (id.toLong, id % 5, 0L))
    def pairs = ds.rdd.map(item => (item._1, item._2))
    def numbers = ds.rdd.map(_._1.toDouble)
    s"$table.$name" match {
      case "DATAFRAME.as" => ds
      case "DATAFRAME.javaRDD" => df.javaRDD
      case "DATAFRAME.toJavaRDD" => df.toJavaRDD
      case "DATAFRAME.map" => ds.map(_._1)
      case "DATAFRAME.flatMap" => ds.flatMap(item => Seq(item, item))
      case "DATAFRAME.mapPartitions" => ds.mapPartitions(_.map(_._1))
      case "DATAFRAME.explode" => df.explode("k", "twice")((k: Long) => Seq(k, k))
      case "DATAFRAME.joinWith" => df.joinWith(other, col("id") === col("_1"))
      case "DATAFRAME.except" => df.except(other.toDF())
      case "DATAFRAME.collectAsList" => df.collectAsList()
      case "DATAFRAME.takeAsList" => df.takeAsList(3)
      case "DATAFRAME.reduce" => ds.reduce((first: Item, _: Item) => first)
      case "DATAFRAME.groupByKey" => grouped
      case "DATAFRAME.sqlContext" => df.getClass.getMethod("sqlContext").invoke(df)
      case "DATAFRAME.randomSplitAsList" => df.randomSplitAsList(Array(0.5, 0.5), 1)
      case "DATAFRAME.col" => df.col("k")
      case "DATAFRAME.apply" => df("k")
      case "DATAFRAME.queryExecution" => df.queryExecution
      case "DATAFRAME.encoder" => df.encoder
      case "HELPERS.bloomFilter" => df.stat.bloomFilter("v", 10, 0.1)
      case "HELPERS.countMinSketch" => df.stat.countMinSketch("v", 2, 2, 1)
      case "GROUPED.reduceGroups" => grouped.reduceGroups((first: Item, _: Item) => first)
      case "GROUPED.mapGroups" => grouped.mapGroups((key: Long, _: Iterator[Item]) => key)
      case "GROUPED.keys" => grouped.keys
      case "GROUPED.flatMapGroups" => grouped.flatMapGroups((_: Long, items: Iterator[Item]) => items)
      case "GROUPED.flatMapSortedGroups" =>
        grouped.flatMapSortedGroups(col("id"))((_: Long, items: Iterator[Item]) => items)
      case "GROUPED.cogroupSorted" =>
        grouped.cogroupSorted(other.groupByKey(_._2))(col("id"))(col("_1"))((_, items, _) => items)
      case "GROUPED.mapGroupsWithState" =>
        grouped.mapGroupsWithState((key: Long, _: Iterator[Item], _: GroupState[Long]) => key)
      case "GROUPED.flatMapGroupsWithState" =>
        grouped.flatMapGroupsWithState[Long, Item](OutputMode.Append, GroupStateTimeout.NoTimeout)((_, all, _) => all)
      case "GROUPED.as" => df.groupBy("k").as[Long, Item]
      case "GROUPED.mapValues" => grouped.mapValues((item: Item) => item._1)
      case "GROUPED.keyAs" => grouped.keyAs[Long]
      case "GROUPED.queryExecution" => grouped.getClass.getMethod("queryExecution").invoke(grouped)
      case "RDD.toJavaRDD" => pairs.toJavaRDD()
      case "RDD.rdd" => pairs.toJavaRDD().rdd
      case "RDD.toDS" => pairs.toDS()
      case "RDD.filterByRange" => pairs.filterByRange(10, 60)
      case "RDD.sampleByKeyExact" => pairs.sampleByKeyExact(false, (0L to 99L).map(_ -> 0.5).toMap, 1)
      case "RDD.zipPartitions" => pairs.zipPartitions(other.rdd)((left, _) => left)
      case "RDD.mapPartitionsWithEvaluator" => pairs.mapPartitionsWithEvaluator(new FirstInput[(Long, Long)])
      case "RDD.zipPartitionsWithEvaluator" =>
        pairs.zipPartitionsWithEvaluator(other.rdd.map(item => (item._1, 0L)), new FirstInput[(Long, Long)])
      case "RDD.combineByKeyWithClassTag" => pairs.combineByKeyWithClassTag[Long]((k: Long) => k, plus _, plus _)
      case "RDD.countApproxDistinctByKey" => pairs.countApproxDistinctByKey(0.2)
      case "RDD.countByKeyApprox" => pairs.countByKeyApprox(60000)
      case "RDD.countByValueApprox" => pairs.countByValueApprox(60000)
      case "RDD.popStdev" => numbers.popStdev()
      case "RDD.popVariance" => numbers.popVariance()
      case "RDD.saveAsObjectFile" => pairs.saveAsObjectFile("out")
      case "RDD.sparkContext" => pairs.sparkContext
      case "RDD.partitions" => pairs.partitions
      case "RDD.partitioner" => pairs.partitioner
      case "RDD.dependencies" => pairs.dependencies
      case "RDD.preferredLocations" => pairs.preferredLocations(pairs.partitions.head)
      case "READER.textFile" => spark.read.textFile("empty")
    }
  }

  private def plus(a: Long, b: Long): Long = a + b

  /** Computes a frame, and gives each row's first number as JSON. */
  def ids(frame: Any): String = {
    val rows: Seq[Any] = frame match {
      case ds: Dataset[_] => ds.toDF().collect().toSeq
      case rdd: JavaRDD[_] => rdd.rdd.asInstanceOf[RDD[Any]].map(firstNumber).collect().toSeq
      case rdd: RDD[_] => rdd.asInstanceOf[RDD[Any]].map(firstNumber).collect().toSeq
    }
    rows.map(firstNumber).mkString("[", ",", "]")
  }

  private def firstNumber(row: Any): Any = row match {
    case row: Row => firstNumber(row.get(0))
    case tuple: Product => firstNumber(tuple.productElement(0))
    case number => number
  }

  /** By Scala's reflection, since Java's takes `private[sql]` for public. */
  def publicMethods(className: String): String = {
    val mirror = universe.runtimeMirror(getClass.getClassLoader)
    val members = mirror.staticClass(className).toType.members.filter(each => each.isPublic && each.isMethod && !each.isImplicit)
    val inherited = universe.typeOf[AnyRef].members.map(_.name.toString).toSet
    val names = members.filterNot(_.isConstructor).map(_.name.toString)
    names.filterNot(name => inherited(name) || name.contains("$")).mkString(" ")
  }
}

class FirstInput[T] extends PartitionEvaluatorFactory[T, T] {
  def createEvaluator(): PartitionEvaluator[T, T] = new PartitionEvaluator[T, T] {
    def eval(partition: Int, inputs: Iterator[T]*): Iterator[T] = inputs.head
  }
}
