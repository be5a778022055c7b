import { existsSync } from "node:fs";
import { join } from "node:path";

const TOOL_FOLDERS = new Set([
  ".bloop",
  ".bsp",
  ".eggs",
  ".git",
  ".gradle",
  ".hg",
  ".idea",
  ".ipynb_checkpoints",
  ".metals",
  ".mypy_cache",
  ".nox",
  ".scala-build",
  ".svn",
  ".tox",
  ".venv",
  "__pycache__",
  "__pypackages__",
  "node_modules",
  "site-packages",
  "venv",
]);

const PYTHON_BUILD_FILES = ["pyproject.toml", "setup.py", "setup.cfg"];

/** These are also ordinary package names, so they count as output only beside the build file that makes them. */
const OUTPUT_FOLDERS = new Map([
  ["target", ["build.sbt", "pom.xml", "build.properties"]],
  ["build", [...PYTHON_BUILD_FILES, "build.gradle", "build.gradle.kts"]],
  ["dist", PYTHON_BUILD_FILES],
]);

/** Marks of a virtual or conda environment, whatever its name. */
const ENVIRONMENT_MARKS = ["pyvenv.cfg", "conda-meta"];

/** Large libraries that are copied into a project for Lambda or Glue, each with a part that no package of a user's has. */
const LIBRARY_MARKS = new Map([
  ["boto3", "resources/factory.py"],
  ["botocore", "awsrequest.py"],
  ["matplotlib", "pyplot.py"],
  ["numpy", "_globals.py"],
  ["pandas", "_libs"],
  ["pyarrow", "ipc.py"],
  ["requests", "status_codes.py"],
  ["scipy", "_lib"],
  ["sklearn", "__check_build"],
  ["urllib3", "connectionpool.py"],
]);

export function isSkippedFolder(parent: string, name: string): boolean {
  return isSkippedByName(parent, name) || isEnvironment((mark) => existsSync(join(parent, name, mark)));
}

/** Only a few names take a look at the disk. */
export function isSkippedByName(parent: string, name: string): boolean {
  if (TOOL_FOLDERS.has(name)) return true;
  if (OUTPUT_FOLDERS.get(name)?.some((buildFile) => existsSync(join(parent, buildFile)))) return true;
  const mark = LIBRARY_MARKS.get(name);
  return mark !== undefined && existsSync(join(parent, name, mark));
}

export function isEnvironment(holds: (name: string) => boolean): boolean {
  return ENVIRONMENT_MARKS.some(holds);
}
