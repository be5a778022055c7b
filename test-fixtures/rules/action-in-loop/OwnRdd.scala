package fixtures.ownrdd

import org.apache.spark.{Partition, SparkContext, TaskContext}
import org.apache.spark.rdd.RDD

class DayRDD(sc: SparkContext, day: Int) extends RDD[String](sc, Nil) {
  def getPartitions: Array[Partition] = Array.empty
  def compute(split: Partition, context: TaskContext): Iterator[String] = Iterator(day.toString)
}

object OwnRdd {
  def builtFromTheItem(sc: SparkContext, days: Seq[Int]): Seq[Long] = {
    val known = sc.textFile("/known")
    for (day <- days) yield known.union(new DayRDD(sc, day)).count()
  }

  def builtTheSameEachTime(sc: SparkContext, days: Seq[Int]): Seq[Long] = {
    val known = sc.textFile("/known")
    for (day <- days) yield known.union(new DayRDD(sc, 0)).count() // expect: action-in-loop
  }
}
