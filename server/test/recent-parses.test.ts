import assert from "node:assert/strict";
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
