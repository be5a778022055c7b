import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { delimiter, join } from "node:path";
import { CLI, REPOSITORY } from "../../server/test/support/built";
import { COALESCE, COALESCE_FIXED } from "../../server/test/support/jobs";
import { scratch } from "../../server/test/support/scratch";
import { programOnPath } from "./support/install";

/** Neovim counts columns in bytes, and the protocol in UTF-16 units. */
const WIDE = 'print("é😀"); ';

describe("Neovim, set up as docs/editors.md says", () => {
  for (const name of ["job.py", "Job.scala"]) {
    it(`marks, explains and fixes a finding in ${name}`, () => {
      const setup = /```lua\n(.*?)```/s.exec(readFileSync(join(REPOSITORY, "docs/editors.md"), "utf8"))?.[1] ?? "";
      const home = scratch({ "init.lua": setup, "user.lua": readFileSync(join(import.meta.dirname, "neovim.lua")) });
      symlinkSync(CLI, join(home, "sparkvet"));
      const output = execFileSync(
        programOnPath("nvim"),
        ["--headless", "-n", "-i", "NONE", "-u", join(home, "init.lua"), name, "-S", join(home, "user.lua")],
        {
          cwd: scratch({ [name]: WIDE + COALESCE }),
          env: { HOME: home, LANG: "C.UTF-8", PATH: home + delimiter + process.env.PATH },
          encoding: "utf8",
          stdio: "pipe",
        },
      );
      const { hover, ...seen } = JSON.parse(output) as { hover: string };
      assert.deepEqual(seen, { rule: "coalesce-one-write", marked: "coalesce", fixed: (WIDE + COALESCE_FIXED).trim() });
      const page = /\[Partitions and small files\]\((file:[^)]+)\)/.exec(hover)?.[1];
      assert.match(readFileSync(new URL(page ?? hover), "utf8"), /^# Partitions and small files/);
    });
  }
});
