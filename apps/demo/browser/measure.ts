// Prints the size of each view, and the course's training times in Chromium beside the command line's.
import { execFileSync } from "node:child_process";
import { train } from "./actions.js";
import { DESKTOP, launch } from "./chromium.js";
import { BIN, serveFromSubPath, serveWithCli } from "./servers.js";
import { weigh } from "./weigh.js";

const ROUNDS = Number(process.argv[2] ?? 5);
const EXERCISES = { ex3: "One-vs-all", ex4: "Network" };

const [isolated, plain] = [await serveWithCli(), await serveFromSubPath()];
const browser = await launch(["--disable-gpu", "--disable-software-rasterizer"]);

async function sizeOf(hash, ready) {
  const page = await browser.newPage(DESKTOP);
  const responses = [];
  page.on("response", (response) => response.url().startsWith("http") && responses.push(response));
  await page.goto(isolated.url + hash, { waitUntil: "networkidle" });
  await ready(page);
  await page.close();
  return `${Math.round((await weigh(responses)) / 1000)} kB`;
}

/** The first run in a fresh page, as the page reports it, with its live drawing going on. */
async function inBrowser({ url }, exercise) {
  const page = await browser.newPage(DESKTOP);
  await page.goto(`${url}#learn`);
  await page.locator(".stepper").waitFor();
  await page.getByRole("radio", { name: EXERCISES[exercise] }).check();
  await page.waitForTimeout(1000);
  const [, time, unit] = /in ([\d.]+) (m?s)/.exec(await train(page));
  await page.close();
  return time * (unit === "s" ? 1000 : 1);
}

function inNode(exercise, ...flags) {
  const output = execFileSync(process.execPath, [BIN, "course", exercise, "--json", ...flags], {
    encoding: "utf8",
  });
  return Math.round(1000 * JSON.parse(output).exercises[0].trainSeconds);
}

try {
  console.table({
    "Read, with the sample read": await sizeOf("", async (page) => {
      await page.getByText("Try a sample").click();
      await page.locator(".readings").waitFor();
    }),
    "Learn, with its digits": await sizeOf("#learn", (page) => page.locator(".stepper").waitFor()),
  });
  const table = {};
  for (const exercise in EXERCISES) {
    for (const [threads, server, flags] of [
      ["all threads", isolated, []],
      ["one thread", plain, ["--threads", "1"]],
    ]) {
      const rounds = [];
      while (rounds.length < ROUNDS)
        rounds.push([await inBrowser(server, exercise), inNode(exercise, ...flags)]);
      const [chromium, node] = [0, 1].map(
        (i) => rounds.map((round) => round[i]).sort((a, b) => a - b)[ROUNDS >> 1],
      );
      table[`${exercise}, ${threads}`] = {
        "Chromium, ms": chromium,
        "Node, ms": node,
        ratio: Number((chromium / node).toFixed(2)),
      };
    }
  }
  console.table(table);
} finally {
  await browser.close();
  isolated.close();
  plain.close();
}
