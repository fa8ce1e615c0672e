import axe from "axe-core";
import { expect, test } from "vitest";
import { train } from "./actions.js";
import { DESKTOP, PHONE } from "./chromium.js";
import { serveFromSubPath } from "./servers.js";
import { site } from "./visit.js";
import { weigh } from "./weigh.js";

const visit = site({ serve: serveFromSubPath });

async function readSample(page) {
  await page.getByRole("button", { name: "Try a sample" }).press("Enter");
  await page.locator(".readings").waitFor();
}

test("the first view, reader included, is under 1.5 MB, and the digits come on demand", async () => {
  const { page, responses } = await visit();
  const fetched = () => responses.map((response) => response.url()).join();
  await readSample(page);
  expect(await weigh(responses)).toBeLessThan(1.5e6);
  expect(fetched()).toMatch(/worker-/);
  expect(fetched()).not.toMatch(/course-/);

  await page.getByRole("link", { name: "Learn", exact: true }).click();
  await page.locator(".stepper").waitFor();
  expect(fetched()).toMatch(/course-/);
});

test("without isolation or a GPU, it trains on one thread and offers nothing else", async () => {
  const { page } = await visit("#learn");
  expect(await train(page)).toContain("checkpoint passed");
  expect(await page.evaluate("crossOriginIsolated")).toBe(false);
  expect(await page.getByLabel("Engine").locator("option").allTextContents()).toEqual([
    "WebAssembly, 1 thread",
  ]);
});

test.each([
  ["a desktop", "light", DESKTOP],
  ["a phone", "dark", PHONE],
])(
  "on %s in %s, both views fit the width and pass an accessibility audit",
  async (_, colorScheme, device) => {
    const { page } = await visit("", { ...device, colorScheme, bypassCSP: true });
    async function audit() {
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate("axe.run()");
      expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
      expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(
        device.viewport.width,
      );
    }
    await readSample(page);
    await audit();
    await page.getByRole("link", { name: "Learn", exact: true }).click();
    await train(page);
    await train(page);
    await page.getByLabel("Forget a transpose").check();
    await page.getByText("Caught").waitFor();
    await audit();
  },
);
