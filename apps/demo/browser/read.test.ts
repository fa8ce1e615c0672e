import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { crc32 } from "node:zlib";
import sharp from "sharp";
import { expect, test } from "vitest";
import { scratch, tenfold } from "../../cli/test/tenfold.js";
import { write } from "./actions.js";
import { PHONE } from "./chromium.js";
import { site } from "./visit.js";

const visit = site();
const file = scratch();
const SAMPLE = fileURLToPath(new URL("../../../docs/images/sample.jpg", import.meta.url));

const numbers = (page) => () => page.locator(".number").allTextContents();
const digits = (page) => async () => (await numbers(page)()).map((text) => text.replace(/\D/g, ""));
const upload = (page, files) => page.getByLabel("Open a photo").setInputFiles(files);

test("reads a number while it is written with the mouse, then undoes and clears it", async () => {
  const { page } = await visit();
  await write(page, "2037", { beforeLifting: () => expect.poll(digits(page)).toEqual(["2037"]) });
  await page.getByText("Accepted").waitFor();

  const [box, ink] = await Promise.all(
    [".box", ".strokes path"].map((part) => page.locator(part).boundingBox()),
  );
  for (const side of ["x", "y", "width", "height"]) expect(Math.abs(box[side] - ink[side])).toBeLessThan(30);

  await page.keyboard.press("Control+z");
  await expect.poll(digits(page)).toEqual(["203"]);
  await page.getByRole("button", { name: "Clear" }).click();
  await expect.poll(numbers(page)).toEqual([]);
  expect(await page.locator(".box").count()).toBe(0);
});

test.each(["finger", "pen"])(
  "on a phone, reads a number written with a %s, and offers the camera",
  async (using) => {
    const { page } = await visit("", PHONE);
    await write(page, "320", { using, size: 0.8 });
    await expect.poll(digits(page)).toEqual(["320"]);
    expect(await page.evaluate("scrollY")).toBe(0);
    expect(await page.getByLabel("Camera").isVisible()).toBe(true);
  },
);

test("doubts a number that is not of the stated length", async () => {
  const { page } = await visit();
  await write(page, "203");
  await page.getByText("Accepted").waitFor();
  await page.getByLabel("How many digits").selectOption("4 digits");
  await page.getByText("Doubtful").waitFor();
  expect(await page.locator(".box.doubt").textContent()).toMatch(/\?$/);
});

const inkAsAlpha = async () => {
  const { data, info } = await sharp(SAMPLE)
    .greyscale()
    .threshold(110)
    .negate()
    .raw()
    .toBuffer({ resolveWithObject: true });
  const rgba = new Uint8Array(4 * data.length).map((_, i) => (i % 4 === 3 ? data[i >> 2] : 255));
  return sharp(rgba, { raw: { ...info, channels: 4 } });
};

test.each([
  ["plain.jpg", async () => sharp(SAMPLE)],
  ["sideways.jpg", async () => sharp(SAMPLE).rotate(270).withMetadata({ orientation: 6 })],
  ["six-megapixels.webp", async () => sharp(SAMPLE).resize(3400)],
  ["white-on-transparent.png", inkAsAlpha],
])("agrees with the command line on %s", async (name, make) => {
  await (await make()).toFile(file(name));
  const { lines } = (await tenfold("read", file(name), "--json")).json();
  expect(lines).toHaveLength(3);

  const { page } = await visit();
  await upload(page, file(name));
  await expect.poll(numbers(page)).toEqual(lines.map(({ text }) => text));
  const shown = await page.locator(".readings li").evaluateAll((items) =>
    items.map((item) => ({
      accepted: item.textContent.includes("Accepted"),
      confidence: Number(item.querySelector(".meter").style.getPropertyValue("--value")),
    })),
  );
  expect(shown).toEqual(
    lines.map(({ accepted, confidence }) => ({ accepted, confidence: expect.closeTo(confidence, 2) })),
  );
});

test.each([
  ["drop", "#learn"],
  ["paste", "#read"],
])("takes a photo by %s on %s, and shows its name as text", async (how, view) => {
  const name = '<img src=x onerror="throw 1">.jpg';
  const { page } = await visit(view);
  await page.getByRole("heading", { level: 1 }).waitFor();
  await page.evaluate(
    ([how, name, bytes]) => {
      const data = new DataTransfer();
      data.items.add(new File([Uint8Array.from(bytes)], name));
      const Event = how === "drop" ? DragEvent : ClipboardEvent;
      document.body.dispatchEvent(new Event(how, { bubbles: true, dataTransfer: data, clipboardData: data }));
    },
    [how, name, [...readFileSync(SAMPLE)]],
  );
  await expect.poll(numbers(page)).toHaveLength(3);
  await page.getByText(name).waitFor();
});

test("explains each bad file, keeps the drawing, and goes on", async () => {
  const white = await sharp({ create: { width: 64, height: 64, channels: 3, background: "white" } })
    .png()
    .toBuffer();
  const huge = Buffer.from(white);
  huge.writeUInt32BE(12_000, 16);
  huge.writeUInt32BE(12_000, 20);
  huge.writeUInt32BE(crc32(huge.subarray(12, 29)), 29);
  const photo = readFileSync(SAMPLE);

  const { page } = await visit();
  await write(page, "3");
  for (const [name, buffer, cause] of [
    ["<b>notes</b>.jpg", Buffer.from("Not a picture"), "not an image"],
    ["empty.png", Buffer.alloc(0), "is empty"],
    ["half.jpg", photo.subarray(0, photo.length / 2), "damaged"],
    ["huge.png", huge, "12000×12000, over the limit"],
  ]) {
    await upload(page, { name, buffer, mimeType: "image/jpeg" });
    await expect.poll(() => page.getByRole("alert").textContent()).toContain(name);
    expect(await page.getByRole("alert").textContent()).toContain(cause);
    await expect.poll(digits(page)).toEqual(["3"]);
  }
  await upload(page, file("blank.png", white));
  await page.getByText("No number found.").waitFor();
  expect(await page.getByRole("alert").count()).toBe(0);
});
