import { expect, test } from "vitest";
import { scratch, tenfold } from "../../cli/test/tenfold.js";
import { slide, train } from "./actions.js";
import { site } from "./visit.js";

const visit = site();
const file = scratch();

const accuracy = async (page, title) =>
  parseFloat(await page.getByRole("group", { name: title }).locator("b").textContent());

test.each([
  ["One-vs-all", "ex3", 10, 94.5, 95.5],
  ["Network", "ex4", 25, 93.5, 97.5],
])(
  "%s trains to the checkpoint of %s, and the command line loads it",
  async (model, exercise, units, low, high) => {
    const { page } = await visit("#learn");
    await page.getByRole("radio", { name: model }).check();
    expect(await train(page)).toContain(`${exercise} checkpoint passed`);
    const [training, unseen] = [
      await accuracy(page, "Training accuracy"),
      await accuracy(page, "Unseen accuracy"),
    ];
    expect(training).toBeGreaterThanOrEqual(low);
    expect(training).toBeLessThanOrEqual(high);
    expect(unseen).toBeGreaterThan(85);
    expect(unseen).toBeLessThan(training);
    expect(await page.locator(".units canvas").count()).toBe(units);
    expect((await page.locator(".plot polyline").getAttribute("points")).split(" ")).toHaveLength(50);

    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByText("Download this model").click(),
    ]);
    const path = file(download.suggestedFilename());
    await download.saveAs(path);
    expect((100 * (await tenfold("evaluate", path, "course", "--json")).json().accuracy).toFixed(1)).toBe(
      training.toFixed(1),
    );

    await slide(page, "Rewind", 2);
    await page.getByText("after 2 iterations").waitFor();
    expect(await accuracy(page, "Training accuracy")).toBeLessThan(training - 10);
  },
);

test("trains on threads, answers meanwhile, can be cancelled, and trains again", async () => {
  const { page } = await visit("#learn");
  await page.getByRole("radio", { name: "Network" }).check();
  await slide(page, "Hidden units", 100);
  await slide(page, "Iterations", 2000);
  await page.getByRole("button", { name: "Train", exact: true }).click();
  await page.locator(".curve figcaption", { hasText: /at iteration \d\d/ }).waitFor();
  const cores = await page.evaluate("navigator.hardwareConcurrency");
  await expect
    .poll(() => page.workers().filter((worker) => worker.url().startsWith("blob:")).length)
    .toSatisfy((workers) => workers >= Math.min(1, cores - 1) && workers < cores);

  await page.getByLabel("Forget a transpose").check();
  await page.getByText("Caught").waitFor();
  await page.getByRole("button", { name: "Cancel" }).click();
  await page.getByText(/Cancelled after \d+ iterations/).waitFor();
  expect(await accuracy(page, "Training accuracy")).toBeGreaterThan(20);

  await page.getByRole("radio", { name: "One-vs-all" }).check();
  await slide(page, "Training digits", 100);
  await train(page);
  expect(await accuracy(page, "Training accuracy")).toBe(100);
  expect(await accuracy(page, "Unseen accuracy")).toBeLessThan(80);
  expect(await page.locator(".runs tbody tr").count()).toBe(2);
});

test("a cell of the confusion matrix opens its digits, by keyboard", async () => {
  const { page } = await visit("#learn");
  await page.getByRole("radio", { name: "Unseen" }).focus();
  for (const key of ["Tab", "ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", "Enter"])
    await page.keyboard.press(key);
  const examples = await page.getByRole("button", { name: "Written 2, predicted 2" }).textContent();
  await page.getByText(`1 of ${examples}`).waitFor();

  for (const key of ["Tab", "Tab", "ArrowLeft"]) await page.keyboard.press(key);
  await page.getByText(`${examples} of ${examples}`).waitFor();
  await page.getByText("Predicted 2, written 2").waitFor();
  const bars = await page
    .locator(".probabilities li")
    .evaluateAll((items) => items.map(({ style }) => Number(style.getPropertyValue("--value"))));
  expect(bars.indexOf(Math.max(...bars))).toBe(2);
  expect(bars.reduce((sum, bar) => sum + bar)).toBeCloseTo(1);
});

test("the gradient check catches a regularised intercept, unless λ is 0", async () => {
  const { page } = await visit("#learn");
  await page.getByRole("heading", { name: "Passed" }).waitFor();
  await page.getByLabel("Regularise the intercept").check();
  await page.getByText("Caught: 8 of 36").waitFor();
  expect(await page.locator(".entry.bad").count()).toBe(8);
  await page.getByLabel("λ = 0").check();
  await page.getByText("a bug in the penalty hides").waitFor();
});
