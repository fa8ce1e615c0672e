import { Line, newLine } from "./buffers";
import { resize } from "./resize";

/** The surroundings of a pixel are averaged over squares of about this side. */
const SURROUNDINGS = 16;
/** Paper is not zero, so that the network can tell it from the padding beyond the image's edge. */
const PAPER: f32 = 0.25;
/** Grey levels added to the surroundings, so that noise in the black is not taken for contrast. */
const DARK: f32 = 128;
/** The contrast that comes out as a half. Faint pencil and black ink then differ by less than threefold. */
const KNEE: f32 = 0.1;

/** What the detector sees: how much darker each pixel is than its surroundings, from −1 to 1, plus `PAPER`. */
export function relief(grey: Line): Line {
  const width = grey.width;
  const height = grey.height;
  const coarse = resize(
    grey,
    (width + SURROUNDINGS - 1) / SURROUNDINGS,
    (height + SURROUNDINGS - 1) / SURROUNDINGS,
  );
  const around = resize(coarse, width, height);
  const out = newLine(width, height);
  for (let i = 0; i < 4 * width * height; i += 16) {
    const mean = v128.load(around.data + i);
    const darker = f32x4.sub(mean, v128.load(grey.data + i));
    const knee = f32x4.mul(f32x4.splat(KNEE), f32x4.add(mean, f32x4.splat(DARK)));
    v128.store(
      out.data + i,
      f32x4.add(f32x4.splat(PAPER), f32x4.div(darker, f32x4.add(f32x4.abs(darker), knee))),
    );
  }
  return out;
}
