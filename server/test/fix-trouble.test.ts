import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { chmodSync, chownSync, cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CLI, GRAMMARS, REPOSITORY, sparkvet } from "./support/built";
import { COALESCE, COALESCE_FIXED } from "./support/jobs";
import { scratch } from "./support/scratch";

describe("--fix", () => {
  /** Root may write anywhere, so under root the command runs as `nobody`, from a copy that it can read. */
  function fixWithoutPrivilege(folder: string) {
    if (process.getuid?.() !== 0) return sparkvet(folder, ["check", "--fix"]);
    const nobody = { uid: 65_534, gid: 65_534 };
    const copy = scratch();
    cpSync(join(CLI, ".."), join(copy, "dist"), { recursive: true });
    cpSync(GRAMMARS, join(copy, "grammars"), { recursive: true });
    cpSync(join(REPOSITORY, "package.json"), join(copy, "package.json"));
    for (const root of [folder, copy]) {
      for (const name of ["", ...readdirSync(root, { recursive: true, encoding: "utf8" })])
        chownSync(join(root, name), nobody.uid, nobody.gid);
    }
    const args = [join(copy, "dist/cli.js"), "check", "--fix"];
    return spawnSync(process.execPath, args, { cwd: folder, encoding: "utf8", ...nobody });
  }

  for (const [what, locked, reason] of [
    ["file", "locked/job.py", "the file is read-only"],
    ["folder", "locked", "permission denied"],
  ] as const) {
    it(`leaves the file whole in a read-only ${what}, says so, and fixes the others`, () => {
      const folder = scratch({ "locked/job.py": COALESCE, "open.py": COALESCE });
      chmodSync(join(folder, locked), 0o555);
      const { status, stderr } = fixWithoutPrivilege(folder);
      chmodSync(join(folder, locked), 0o755);
      assert.ok(stderr.includes(`locked/job.py: not fixed: ${reason}`), stderr);
      assert.equal(status, 2);
      assert.deepEqual(readdirSync(join(folder, "locked")), ["job.py"]);
      assert.equal(readFileSync(join(folder, "locked/job.py"), "utf8"), COALESCE);
      assert.equal(readFileSync(join(folder, "open.py"), "utf8"), COALESCE_FIXED);
    });
  }

  /** Runs `--fix` with one of Node's file functions replaced by `body`, which has the real one as `real`. */
  function fixWith(name: string, body: string, folder: string) {
    const hook = `const fs = require("node:fs"), real = fs.${name}; fs.${name} = (...args) => { ${body} };`;
    const preload = join(scratch({ "hook.cjs": hook }), "hook.cjs");
    return spawnSync(process.execPath, ["--require", preload, CLI, "check", "--fix"], {
      cwd: folder,
      encoding: "utf8",
    });
  }

  const DIE = 'process.kill(process.pid, "SIGKILL");';

  for (const [when, name, body, left] of [
    ["half way through writing", "writeFileSync", `real(args[0], args[1].slice(0, 20)); ${DIE}`, COALESCE],
    ["just before the new text takes its place", "renameSync", DIE, COALESCE],
    ["just after", "renameSync", `real(...args); ${DIE}`, COALESCE_FIXED],
  ] as const) {
    it(`leaves the file whole when it is killed ${when}, and the next run finishes`, () => {
      const folder = scratch({ "job.py": COALESCE });
      assert.equal(fixWith(name, body, folder).signal, "SIGKILL");
      assert.equal(readFileSync(join(folder, "job.py"), "utf8"), left);
      const { status, stderr } = sparkvet(folder, ["check", "--fix"]);
      assert.deepEqual([status, readFileSync(join(folder, "job.py"), "utf8")], [0, COALESCE_FIXED]);
      assert.match(stderr, /Checked 1 file/);
    });
  }

  it("leaves the file whole when the system takes only part of the new text, and fixes the others", () => {
    const long = `${COALESCE}${"# padding\n".repeat(1000)}`;
    const folder = scratch({ "long.py": long, "short.py": COALESCE });
    // A cap on the size of files fails a write part way, as a full disk does.
    const args = ["-c", 'ulimit -f 4 && exec "$@"', "sh", process.execPath, CLI, "check", "--fix"];
    const { status, stderr } = spawnSync("sh", args, { cwd: folder, encoding: "utf8" });
    assert.match(stderr, /long\.py: not fixed: file too large/);
    assert.equal(status, 2);
    assert.deepEqual(readdirSync(folder), ["long.py", "short.py"]);
    assert.equal(readFileSync(join(folder, "long.py"), "utf8"), long);
    assert.equal(readFileSync(join(folder, "short.py"), "utf8"), COALESCE_FIXED);
  });

  it("keeps what someone saved while it was writing", () => {
    const folder = scratch({ "job.py": COALESCE });
    const { status, stderr } = fixWith("writeFileSync", 'real(...args); real("job.py", "mine = 1\\n");', folder);
    assert.match(stderr, /job\.py: not fixed: the file changed/);
    assert.equal(status, 2);
    assert.deepEqual(readdirSync(folder), ["job.py"]);
    assert.equal(readFileSync(join(folder, "job.py"), "utf8"), "mine = 1\n");
  });
});
