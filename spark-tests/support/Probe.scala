package sparkvet

import org.apache.spark.scheduler.{SparkListener, SparkListenerJobStart, SparkListenerStageCompleted}
import org.apache.spark.sql.api.java.UDF2
import scala.collection.mutable

/** What Spark has done so far. In local mode the tasks share the driver's JVM, and so these counters. */
object Probe extends SparkListener {
  private var jobs = 0
  private val stages = mutable.Buffer.empty[(Int, Int, Long)]
  private val evaluated = mutable.Map.empty[String, Long].withDefaultValue(0L)

  override def onJobStart(event: SparkListenerJobStart): Unit = synchronized { jobs += 1 }

  // A skipped stage never completes.
  override def onStageCompleted(event: SparkListenerStageCompleted): Unit = synchronized {
    val stage = event.stageInfo
    stages += ((stage.stageId, stage.numTasks, stage.taskMetrics.shuffleWriteMetrics.recordsWritten))
  }

  def count(label: String): Boolean = synchronized {
    evaluated(label) += 1
    true
  }

  def listener: SparkListener = this

  def reset(): Unit = synchronized {
    jobs = 0
    stages.clear()
    evaluated.clear()
  }

  def json: String = synchronized {
    val stageList = stages.map { case (id, tasks, shuffled) => s"[$id,$tasks,$shuffled]" }.mkString(",")
    val counts = evaluated.map { case (label, rows) => "\"" + label + "\":" + rows }.mkString(",")
    s"""{"jobs":$jobs,"stages":[$stageList],"evaluated":{$counts}}"""
  }
}

/** `counted('label', column)` in SQL. It takes a column so that Spark evaluates it for each row. */
class Counted extends UDF2[String, Any, Boolean] {
  def call(label: String, value: Any): Boolean = Probe.count(label)
}
