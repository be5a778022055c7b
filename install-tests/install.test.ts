import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { REPOSITORY } from "../server/test/support/built";
import { COALESCE, COALESCE_FIXED } from "../server/test/support/jobs";
import { scratch } from "../server/test/support/scratch";

/** As in a user's shell: `npm run` would otherwise lend this checkout's settings and programs. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_(registry|userconfig|cache)$)|INIT_CWD$|GIT_)/.test(name),
  ),
);
env["PATH"] = (process.env["PATH"] ?? "")
  .split(delimiter)
  .filter((folder) => !folder.startsWith(REPOSITORY))
  .join(delimiter);

function run(cwd: string, command: string, ...args: string[]) {
  return execFileSync(command, args, { cwd, env, encoding: "utf8", stdio: "pipe" });
}

function git(cwd: string, ...args: string[]) {
  return spawnSync("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", ...args], {
    cwd,
    env,
    encoding: "utf8",
  });
}

/** Python, Scala, SQL and a page: every file that the package must bring. */
function assertRunsTheMainJob(prefix: string) {
  const sparkvet = join(prefix, "bin", "sparkvet");
  const folder = scratch({ "job.py": `${COALESCE}spark.sql("SELECT 1").collect()\n`, "Job.scala": COALESCE });
  const { status, stdout } = spawnSync(sparkvet, ["check", "--output-format", "concise"], {
    cwd: folder,
    env,
    encoding: "utf8",
  });
  assert.deepEqual([status, stdout.match(/^\S+?(?=:)/gm)], [1, ["Job.scala", "job.py"]]);
  run(folder, sparkvet, "check", "--fix");
  assert.equal(readFileSync(join(folder, "Job.scala"), "utf8"), COALESCE_FIXED);
  assert.match(run(folder, sparkvet, "explain", "shuffles"), /^# Shuffles/);
}

describe("installing from outside the checkout", () => {
  it("works from the npm tarball", () => {
    const [packed, prefix] = [scratch(), scratch()];
    const tarball = run(REPOSITORY, "npm", "pack", "--silent", "--pack-destination", packed).trim();
    run(packed, "npm", "install", "--global", "--prefix", prefix, `./${tarball}`);
    assertRunsTheMainJob(prefix);
  });

  it("works from a git URL", () => {
    const prefix = scratch();
    run(
      scratch(),
      "npm",
      "install",
      "--global",
      "--install-links",
      "--prefix",
      prefix,
      `git+${pathToFileURL(REPOSITORY).href}`,
    );
    assertRunsTheMainJob(prefix);
  });

  it("works as a pre-commit hook, which blocks a fault until it is fixed", () => {
    const tools = scratch();
    run(tools, "python3", "-m", "venv", "venv");
    run(tools, "venv/bin/pip", "install", "--quiet", "pre-commit>=4,<5");
    env["PRE_COMMIT_HOME"] = join(tools, "home");
    const hooks = (id: string) =>
      JSON.stringify({
        repos: [
          {
            repo: REPOSITORY,
            rev: git(REPOSITORY, "rev-parse", "HEAD").stdout.trim(),
            hooks: [{ id, language_version: "system" }],
          },
        ],
      });
    const project = scratch({
      ".pre-commit-config.yaml": hooks("sparkvet"),
      "job.py": COALESCE,
      "old/job.py": COALESCE,
      "sparkvet.toml": 'exclude = ["old"]',
    });
    const commit = () => {
      git(project, "add", ".");
      const { status, stdout, stderr } = git(project, "commit", "--message", "Add a job");
      return { status, output: stdout + stderr };
    };
    git(project, "init");
    run(project, join(tools, "venv/bin/pre-commit"), "install");

    const blocked = commit();
    assert.equal(blocked.status, 1);
    assert.match(blocked.output, /coalesce-one-write[^]*Checked 1 file/);
    writeFileSync(join(project, ".pre-commit-config.yaml"), hooks("sparkvet-fix"));
    assert.match(commit().output, /files were modified by this hook/);
    assert.deepEqual(
      [readFileSync(join(project, "job.py"), "utf8"), readFileSync(join(project, "old/job.py"), "utf8")],
      [COALESCE_FIXED, COALESCE],
    );
    assert.equal(commit().status, 0);
  });
});
