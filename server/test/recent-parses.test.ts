import assert from "node:assert/strict";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { RecentParses } from "../src/languages/recent-parses";
import { Parsing, startParsers } from "../src/languages/parsers";
import { RECENT_PARSES } from "../src/limits";
import { GRAMMARS } from "./support/built";
import { fixtureFiles } from "./support/fixtures";
import { seeded } from "./support/random";
import { retype } from "./support/retyping";

const STEPS = 16;

describe("a parse that builds on an earlier one", () => {
  before(() => startParsers(GRAMMARS));

  for (const [language, suffix] of [
    ["python", ".py"],
    ["scala", ".scala"],
  ] as const) {
    it(`gives the tree of a fresh one, in ${language}`, () => {
      const long = fixtureFiles().filter(
        ({ name, text }) => name.endsWith(suffix) && text.length > RECENT_PARSES.shortest,
      );
      const whole = long.reduce((sum, { name, text }) => sum + retype(language, text, STEPS, seeded(name)), 0);
      assert.ok(whole > (long.length * STEPS) / 4, `only ${whole} versions had no error`);
    });
  }

  it("takes few steps in a long file after one key", () => {
    const job = (limit: number) =>
      Array.from({ length: 400 }, (_, n) => `def step${n}(df):\n    return df.limit(${n === 200 ? limit : n})\n`).join(
        "",
      );
    const [first, second] = [1, 22].map((limit) => new Parsing("python", true).first(job(limit)));
    assert.ok(
      first && second?.tree && second.reports < first.reports / 3,
      `${second?.reports} after ${first?.reports}`,
    );
  });
});

describe("what is remembered of a statement", () => {
  it("does not keep the version of the file that it came from", () => {
    setFlagsFromString("--expose-gc");
    const collect = runInNewContext("gc") as () => void;
    const megabytes = () => (collect(), process.memoryUsage().heapUsed / 1e6);
    const statement = (version: number) => `print(spark.table("version ${version}"))`;
    const [recent, before] = [new RecentParses(), megabytes()];
    for (let version = 0; version < 100; version++)
      recent.remember(`${statement(version)}\n${"#".repeat(1e6)}`.slice(0, statement(version).length), true);
    assert.ok(megabytes() - before < 20);
    assert.equal(recent.outcomeOf(statement(0)), true);
  });
});
