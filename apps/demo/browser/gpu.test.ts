import { expect, test } from "vitest";
import { slide, train } from "./actions.js";
import { site } from "./visit.js";

// SwiftShader is Chromium's GPU in software. It is slow, so the run is tiny.
const visit = site({
  args: [
    "--enable-unsafe-swiftshader",
    "--enable-unsafe-webgpu",
    "--enable-features=Vulkan",
    "--use-angle=swiftshader",
    "--use-vulkan=swiftshader",
    "--use-webgpu-adapter=swiftshader",
  ],
});

test("TensorFlow.js loads only when chosen, and reaches the same cost on WebGL and WebGPU", async () => {
  const { page, responses } = await visit("#learn");
  const cost = async () => Number(await page.locator(".curve figcaption b").textContent());
  const backends = () => responses.flatMap((response) => /tfjs-[a-z-]*(?=-)/.exec(response.url()) ?? []);
  await page.getByRole("radio", { name: "Network" }).check();
  await slide(page, "Training digits", 100);
  await slide(page, "Iterations", 2);
  await train(page);
  const expected = await cost();
  expect(backends()).toEqual([]);

  for (const name of ["WebGL", "WebGPU"]) {
    await page.getByLabel("Engine").selectOption(`TensorFlow.js on ${name}`);
    await train(page);
    expect(await cost()).toBeCloseTo(expected, 2);
    expect(backends().join()).toContain(name.toLowerCase());
  }
});
