import { stringOf } from "../lineage/basics";
import { ancestorsOf } from "../lineage/facts/ancestors";
import { cachedBy } from "../lineage/facts/caches";
import { cacheUnder } from "../lineage/facts/uses";
import type { Frame, Source } from "../lineage/model";
import type { Value } from "../lineage/values";
import { words } from "../spark/method";
import type { Rule } from "./rule";
import { code, describe } from "./wording";

const PLAIN_FILES = words("parquet orc csv json text avro");

export const overwriteOwnSource: Rule = {
  name: "overwrite-own-source",
  summary: "A write overwrites files that its own lineage reads.",
  lesson:
    "An overwrite deletes the old files first, and only then runs the plan that was to read them. The job fails, and the data is gone. Write to a new path, or use a table format that keeps snapshots.",
  concept: "lazy-evaluation",
  measured: "The job failed, and left no rows on disk.",
  *check(lineage) {
    const isDynamic = (key: string, value: Value): boolean =>
      /partitionOverwriteMode$/i.test(key) && stringOf(value)?.toLowerCase() !== "static";
    const hasDynamicMode = lineage.events.some(
      (event) => event.kind === "setting" && isDynamic(event.key, event.value),
    );
    for (const write of lineage.actions) {
      const { frame, site, destination } = write;
      if (!destination?.overwrites || destination.isTable || !PLAIN_FILES.has(destination.format ?? "")) continue;
      if (
        (hasDynamicMode && destination.partitioning) ||
        [...destination.options].some(([key, value]) => isDynamic(key, value))
      )
        continue;
      const isRead = (each: Frame): boolean =>
        each.operation !== "checkpoint" &&
        !(cachedBy(lineage, each, write) && cacheUnder(lineage, each, write) === "filled");
      const source = ancestorsOf(frame, isRead).find(
        (each) => isRead(each) && isUnder(each.source, destination.location),
      );
      if (!source) continue;
      yield {
        site,
        frame,
        severity: "error",
        message: `This write deletes ${/\w/.test(destination.label ?? "") ? code(destination.label ?? "") : "its path"} before ${describe(frame, site)} has been read from there, so the job fails and the data is lost.`,
        trace: [{ site: source.site, message: "the same files are read here" }],
        remedies: [],
      };
    }
  },
};

function isUnder(source: Source | undefined, folder: string | undefined): boolean {
  if (source?.kind !== "files" || folder === undefined || !PLAIN_FILES.has(source.format ?? "")) return false;
  return source.location === folder || (source.location?.startsWith(`${folder}/`) ?? false);
}
