// Takes the pictures in docs/images that show the demo.
import { fileURLToPath } from "node:url";
import sharp from "sharp";
import { train } from "./actions.js";
import { launch } from "./chromium.js";
import { serveWithCli } from "./servers.js";

const save = (png, name) =>
  sharp(png)
    .png({ palette: true, dither: 0.5 })
    .toFile(fileURLToPath(new URL(`../../../docs/images/${name}.png`, import.meta.url)));

const server = await serveWithCli();
const browser = await launch(["--disable-gpu", "--disable-software-rasterizer"]);
try {
  const page = await browser.newPage({
    viewport: { width: 1160, height: 712 },
    deviceScaleFactor: 1.5,
    reducedMotion: "reduce",
  });
  await page.goto(server.url);
  await page.getByText("Try a sample").click();
  await page.locator(".readings").waitFor();
  await page.mouse.move(0, 0);
  await save(await page.screenshot(), "demo");

  await page.getByRole("link", { name: "Learn", exact: true }).click();
  await page.getByRole("radio", { name: "Network" }).check();
  await train(page);
  await page.mouse.move(0, 0);
  const { y, height } = await page.getByRole("region", { name: "Train a model" }).evaluate((section) => {
    return { y: section.offsetTop, height: section.offsetHeight };
  });
  const clip = { x: 0, y: y - 20, width: 1160, height: height + 44 };
  await save(await page.screenshot({ fullPage: true, clip }), "demo-learn");
} finally {
  await browser.close();
  server.close();
}
