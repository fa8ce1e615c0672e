// What a visitor does.

/** Each character's strokes, as x and y by turns in a box of 60 by 100. */
const PEN = {
  0: [[32, 0, 14, 8, 3, 35, 2, 65, 12, 94, 30, 100, 48, 88, 57, 55, 55, 20, 44, 3, 28, 3]],
  1: [[34, 0, 31, 50, 28, 100]],
  2: [[5, 22, 14, 5, 32, 0, 49, 9, 52, 30, 35, 60, 4, 98, 30, 97, 60, 98]],
  3: [[6, 10, 26, 0, 47, 7, 49, 28, 24, 46, 48, 54, 56, 76, 44, 95, 22, 100, 3, 90]],
  4: [
    [16, 0, 2, 60, 30, 60, 60, 58],
    [46, 8, 43, 100],
  ],
  7: [[2, 4, 30, 2, 57, 2, 38, 50, 22, 100]],
  "~": [[0, 50, 50, 10, 10, 90, 70, 20, 20, 30, 80, 80, 5, 70, 75, 45, 30, 5, 45, 100, 0, 20]],
};

/** Writes on the pad with a mouse, finger or pen. `beforeLifting` runs while the last stroke is still down. */
export async function write(
  page,
  text,
  { using = "mouse", size = 1.3, top = 0.3, beforeLifting = async () => {} } = {},
) {
  const pad = await page.getByRole("img", { name: "A pad to write on" }).boundingBox();
  const pointer = using === "mouse" ? page.mouse : await touchScreen(page, using);
  const left = pad.x + (pad.width - size * (82 * text.length - 22)) / 2;
  const strokes = [...text].flatMap((character, place) =>
    (PEN[character] ?? []).map((stroke) => ({ stroke, place })),
  );
  for (const [n, { stroke, place }] of strokes.entries()) {
    for (let i = 0; i < stroke.length; i += 2) {
      const x = left + size * (82 * place + stroke[i] + (50 - stroke[i + 1]) / 8);
      await pointer.move(x, pad.y + top * pad.height + size * stroke[i + 1], { steps: 2 });
      if (i === 0) await pointer.down();
    }
    if (n === strokes.length - 1) await beforeLifting();
    await pointer.up();
  }
}

/** Playwright has no pen, and its finger can only tap, so their strokes go through Chromium's own protocol. */
async function touchScreen(page, tool) {
  const session = await page.context().newCDPSession(page);
  let [point, isDown] = [{}, false];
  const send = (touch, mouse) =>
    tool === "finger"
      ? session.send("Input.dispatchTouchEvent", { type: touch, touchPoints: isDown ? [point] : [] })
      : session.send("Input.dispatchMouseEvent", {
          type: mouse,
          ...point,
          pointerType: "pen",
          button: "left",
          buttons: Number(isDown),
        });
  return {
    move: async (x, y) => ((point = { x, y }), isDown && send("touchMove", "mouseMoved")),
    down: () => ((isDown = true), send("touchStart", "mousePressed")),
    up: () => ((isDown = false), send("touchEnd", "mouseReleased")),
  };
}

/** Drags a slider to the stop with this value, by keyboard. */
export async function slide(page, label, value) {
  const slider = page.getByRole("slider", { name: label });
  await slider.press("Home");
  for (let left = Number(await slider.getAttribute("max")); left > 0; left--) {
    if ((await slider.getAttribute("aria-valuetext")) === String(value)) return;
    await slider.press("ArrowRight");
  }
  if ((await slider.getAttribute("aria-valuetext")) !== String(value))
    throw new Error(`${label} has no ${value}.`);
}

/** Presses Train, and gives the run's summary. */
export async function train(page) {
  const download = page.getByRole("link", { name: "Download this model" });
  const earlier = (await download.count()) > 0 ? await download.getAttribute("href") : "";
  await page.getByRole("button", { name: "Train", exact: true }).click();
  await page.locator(`a[download]:not([href="${earlier}"])`).waitFor();
  return page.locator(".run-status").textContent();
}
