import { ancestorsOf } from "../../analysis/ancestors";
import { declaredBytesOf, isWhole } from "../../analysis/bytes";
import { isLocalMaster, ownSettingsOf, settingBeside, settingsOf, textOf } from "../../analysis/settings";
import { shuffles } from "../../analysis/shuffles";
import { bytesOf } from "../../catalog/settings";
import { describeBytes } from "../../catalog/sizes";
import { isAtLeast } from "../../catalog/target";
import type { Frame, Plan, Setting } from "../../plan/plan";
import { launchFormatOf } from "../../source/launch";
import type { Report, Rule } from "../rule";
import { isRefused } from "./late-static-config";

const GIB = 2 ** 30;
const MAX_HEAP = 32 * GIB;
const MAX_TASKS = 5;

/** A shuffle partition should hold 128 to 256 MB. These are far from that. */
const PARTITION_BYTES = { tiny: 8e6, good: 200e6, huge: 2e9 };

/** The only executors that Synapse and Fabric offer: gigabytes by cores. */
const NODE_SIZES = new Map([
  [8, 56],
  [16, 112],
  [32, 224],
  [64, 400],
]);

/** Gives the message, if the setting is a risk. */
type Check = (plan: Plan, setting: Setting) => string | undefined;

const CHECKS = new Map<string, Check>([
  ["spark.sql.autoBroadcastJoinThreshold", broadcastThreshold],
  ["spark.sql.adaptive.autoBroadcastJoinThreshold", broadcastThreshold],
  ["spark.executor.memory", heap],
  ["spark.executor.cores", cores],
  ["spark.dynamicAllocation.enabled", dynamicAllocation],
]);

export const riskyConfig: Rule = {
  name: "risky-config",
  kind: "cost",
  summary: "A setting's value is far outside what usually works.",
  lesson:
    "More is not always faster. A broadcast passes through the driver and is copied to every executor, a huge heap " +
    "has wider pointers and longer pauses, and a shuffle partition must fit in one task's share of memory.",
  concept: "memory",
  measured: "With a threshold of 4 GB, Spark chose to broadcast a table of 100 million rows.",
  *check(plan) {
    const own = ownSettingsOf(plan);
    for (const setting of own) {
      const message = CHECKS.get(setting.key)?.(plan, setting);
      if (message && !isRefused(plan, setting))
        yield { site: setting.site, severity: "info", message, trace: [], remedies: [] };
    }
    yield* shufflePartitions(plan);
  },
};

function broadcastThreshold(_: Plan, setting: Setting): string | undefined {
  const bytes = bytesOf(textOf(setting), "b") ?? 0;
  if (bytes < GIB) return undefined;
  return `Any table of up to ${gibibytes(bytes)} may now be broadcast: it passes through the driver, and every executor holds a copy. Hint the joins that need it.`;
}

function gibibytes(bytes: number): string {
  return `${Number((bytes / GIB).toPrecision(3))} GiB`;
}

/** The author chooses the executors' shape: the platform does not, and there are executors. */
function shapesExecutors(plan: Plan, setting: Setting): boolean {
  const value = (key: string): string | undefined => textOf(settingBeside(plan, setting, key));
  const node = NODE_SIZES.get(Number(value("spark.executor.cores")));
  const isNode = node !== undefined && value("spark.executor.memory") === `${node}g`;
  return plan.target.platform === "spark" && !isNode && !isLocalMaster(value("spark.master"));
}

function heap(plan: Plan, setting: Setting): string | undefined {
  const bytes = bytesOf(textOf(setting), "m") ?? 0;
  if (bytes <= MAX_HEAP || !shapesExecutors(plan, setting)) return undefined;
  return `A heap of ${gibibytes(bytes)} is past the 32 GiB at which the JVM's pointers double in size. More executors of less memory usually do better.`;
}

function cores(plan: Plan, setting: Setting): string | undefined {
  const cpus = settingBeside(plan, setting, "spark.task.cpus");
  const tasks = Math.floor(Number(textOf(setting)) / (cpus ? Number(textOf(cpus)) : 1));
  if (!(tasks > MAX_TASKS) || !shapesExecutors(plan, setting)) return undefined;
  return `Each executor runs ${tasks} tasks at once, which share its heap and its pauses. About ${MAX_TASKS} is the usual limit.`;
}

function dynamicAllocation(plan: Plan, setting: Setting): string | undefined {
  if (textOf(setting) !== "true" || !shapesExecutors(plan, setting)) return undefined;
  const [tracking, ...others] = [
    "spark.dynamicAllocation.shuffleTracking.enabled",
    "spark.shuffle.service.enabled",
    "spark.storage.decommission.shuffleBlocks.enabled",
    "spark.shuffle.sort.io.plugin.class",
  ].map((key) => settingBeside(plan, setting, key));
  const given = [tracking, ...others].filter((each) => each !== undefined);
  if (given.some((each) => textOf(each) !== "false") || (!tracking && isAtLeast(plan.target, "3.4"))) return undefined;
  // What a job does not mention, the cluster's defaults may well switch on.
  if (given.length === 0 && launchFormatOf(setting.site.module.document.path) !== "properties") return undefined;
  return "Dynamic allocation needs the shuffle service or shuffle tracking, and neither is on here. Unless the cluster has one on, the application will not start.";
}

function* shufflePartitions(plan: Plan): Iterable<Report> {
  const settings = settingsOf(plan).filter(({ key }) => key === "spark.sql.shuffle.partitions");
  const [setting, other] = settings;
  // With several, which one an action meets is the author's tuning.
  if (!setting || other) return;
  const shuffling = plan.frames.filter(
    (frame) => shuffles(frame) && frame.api === "dataframe" && frame.count === undefined,
  );
  // A sort that a limit follows keeps only the top rows of each partition.
  const limited = new Set(plan.frames.flatMap((frame) => (frame.operation === "limit" ? frame.parents : [])));
  const written = new Set(plan.actions.flatMap(({ frame, traits }) => (traits.writes ? ancestorsOf(frame) : [])));
  const sizes = shuffling.map((frame) => (written.has(frame) && !limited.has(frame) ? bytesMovedBy(frame) : undefined));
  const bytes = Math.max(0, ...sizes.map((size) => size ?? 0));
  const step = shuffling[sizes.indexOf(bytes)];
  const count = Number(textOf(setting));
  const beside = (key: string): Setting | undefined => settingBeside(plan, setting, `spark.sql.adaptive.${key}`);
  if (!step || !(count > 0) || beside("coalescePartitions.initialPartitionNum")) return;
  const merges = ["enabled", "coalescePartitions.enabled"].every((key) => textOf(beside(key)) !== "false");
  const isTiny = !merges && !sizes.includes(undefined) && count > 200 && bytes / count < PARTITION_BYTES.tiny;
  if (!isTiny && bytes / count < PARTITION_BYTES.huge) return;
  yield {
    site: setting.site,
    frame: step,
    severity: "info",
    message: `A shuffle of ${describeBytes(bytes)} in ${count} partitions puts ${describeBytes(bytes / count)} in each. ${Math.ceil(bytes / PARTITION_BYTES.good)} would hold 200 MB each.`,
    trace: [{ site: step.site, message: "the shuffle is here" }],
    remedies: [],
  };
}

/** Without a run, known only where whole sources move. An aggregate shrinks its rows first. */
function bytesMovedBy(step: Frame): number | undefined {
  const { operation, parents, plan } = step;
  const measured = plan.measurements?.ofStep(step);
  if (measured) return measured.shuffled;
  const movesAll = ["join", "sort", "repartition", "window"].includes(operation);
  const sizes = parents.map((parent) => (isWhole(parent) ? declaredBytesOf(parent) : undefined));
  // A side that is small may be broadcast, and then neither moves.
  const isSure = sizes.every((size) => size !== undefined && (operation !== "join" || size > GIB));
  return movesAll && isSure ? sizes.reduce<number>((sum, size) => sum + (size ?? 0), 0) : undefined;
}
