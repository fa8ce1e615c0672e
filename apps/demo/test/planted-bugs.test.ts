import { expect, test } from "vitest";
import { checkWithBugs } from "../src/learn/worker/planted-bugs.js";

test.each([0, 3])("without a bug, the gradient meets the course's 1e-9 at λ = %d", (lambda) => {
  const check = checkWithBugs(lambda, []);
  expect(check.ok).toBe(true);
  expect(check.relativeDifference).toBeLessThan(1e-9);
});

test.each([
  ["intercept", 8, /,1\)$/],
  ["penalty", 28, /,[2-5]\)$/],
  ["transpose", 16, /^Theta1/],
  ["slope", 16, /^Theta1/],
])("the %s bug is caught in the %d entries that it touches", (bug, entries, name) => {
  const { ok, wrong } = checkWithBugs(3, [bug]);
  expect(ok).toBe(false);
  expect(wrong.map((entry) => entry.name)).toEqual(Array(entries).fill(expect.stringMatching(name)));
});

test("at λ = 0, only the penalty's bugs hide", () => {
  expect(checkWithBugs(0, ["intercept", "penalty"]).ok).toBe(true);
  expect(checkWithBugs(0, ["transpose"]).ok).toBe(false);
  expect(checkWithBugs(0, ["slope"]).ok).toBe(false);
});
