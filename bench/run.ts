// Prints sparkvet's speed and memory as ratios that are measured in one run. docs/performance.md has the options.
import { basename, join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { completionDuringCheck, completionLatency, editLatency, largestFiles, serverMemory } from "./editing";
import { againstHistoryServer, profileMemory } from "./event-logs";
import { JOBS } from "./generated";
import { growth } from "./growth";
import { scratch } from "../server/test/support/scratch";
import { oneFile, peakMemory } from "./processes";
import { wholeProjects } from "./projects";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    peers: { type: "boolean", default: false },
    "all-peers": { type: "boolean", default: false },
    editing: { type: "boolean", default: false },
    "event-logs": { type: "boolean", default: false },
    file: { type: "string", multiple: true, default: [] },
    edit: { type: "string", multiple: true, default: [] },
  },
});

function job(name: keyof typeof JOBS, lines: number): string {
  return join(scratch({ [name]: JOBS[name](lines) }), name);
}

if (values["event-logs"]) {
  await againstHistoryServer();
  profileMemory();
} else if (positionals.length + values.file.length + values.edit.length === 0) {
  for (const name of ["job.py", "job.scala"] as const) {
    await oneFile(`A ${name} of 300 lines`, job(name, 300));
    await editLatency(`An edit in a ${name} of 2,000 lines, p95`, job(name, 2_000));
    await completionLatency(`Completion in a ${name} of 2,000 lines, p95`, job(name, 2_000));
  }
  await serverMemory(job("job.py", 2_000));
  await growth();
}
for (const path of values.file) await oneFile(`${basename(path)} in its project`, resolve(path));
for (const path of values.edit) {
  await editLatency(`An edit in ${basename(path)}, p95`, resolve(path));
  await completionDuringCheck(`The wait of a completion during a check of ${basename(path)}`, resolve(path));
}
const projects = positionals.map((path) => resolve(path));
if (values.editing) await largestFiles(projects);
else if (projects.length > 0) {
  await wholeProjects(projects, values["all-peers"] ? "all" : values.peers ? "fastest" : "none");
  peakMemory(projects);
}
