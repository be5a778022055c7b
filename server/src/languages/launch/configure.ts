import { type Node, parseTree } from "jsonc-parser";
import type { Launches, LaunchSetting } from "../../ir/launch";
import type { Cell } from "../../source/document";
import { blank } from "../../source/notebooks/magics";

/** Livy's names for settings. */
const FIELDS = new Map([
  ["driverMemory", "spark.driver.memory"],
  ["executorMemory", "spark.executor.memory"],
  ["executorCores", "spark.executor.cores"],
]);

/** The JSON of a `%%configure` cell, in Livy's form or in Glue's. */
export function readConfigure({ code, start: offset }: Cell): Launches {
  // Glue allows comments, and a form feed stands where a `# MAGIC` was.
  const json = code.replace(/"(?:[^"\\\n]|\\.)*"|#.*|\f/g, (found) => (found.startsWith('"') ? found : blank(found)));

  const settingsIn = (object: Node | undefined): LaunchSetting[] =>
    (object?.type === "object" ? (object.children ?? []) : []).flatMap((entry): LaunchSetting[] => {
      const [name, value] = entry.children ?? [];
      if (!name || !value) return [];
      const statement = { start: offset + entry.offset, end: offset + entry.offset + entry.length };
      const field = String(name.value);
      if (field === "conf") return settingsIn(value);
      if (field === "--conf") {
        const pairs = json
          .slice(value.offset, value.offset + value.length)
          .matchAll(/(?<=^"\s*|--conf\s+)([\w.-]+)=([^\s"]*)/g);
        return Array.from(pairs, ({ index, 1: key = "", 2: given }) => {
          const start = offset + value.offset + index;
          return { start, end: start + key.length, key, value: given, statement };
        });
      }
      const start = offset + name.offset + 1;
      const given = value.children ? undefined : String(value.value);
      return [{ start, end: start + name.length - 2, key: FIELDS.get(field) ?? field, value: given, statement }];
    });

  return { applications: [settingsIn(parseTree(json))], comments: [] };
}
