import { putPlane, takeLine, withPasses } from "../passes.js";
import { type Box, pad } from "./box.js";
import { toGrey } from "./grey.js";
import type { Pixels } from "./pixels.js";
import type { LineImage, Plane } from "./plane.js";
import { boxOf, pointOn, type Strip } from "./strip.js";

const boundsOf = ({ width, height }: Plane | Pixels): Box => ({ x: 0, y: 0, width, height });

/** An image in grey, seen after some clockwise quarter turns. Any part of it can be had at any scale and angle. */
export class Page {
  readonly bounds: Box;

  /** `halvings` starts with the whole image, and grows as smaller copies are needed. */
  private constructor(
    private readonly halvings: Plane[],
    private readonly turns: number,
  ) {
    const { width, height } = halvings[0];
    this.bounds = { x: 0, y: 0, width: turns % 2 ? height : width, height: turns % 2 ? width : height };
  }

  static of(image: Required<Pixels>): Page {
    return new Page([toGrey(image, boundsOf(image), 1)], 0);
  }

  turned(turns: number): Page {
    return new Page(this.halvings, (this.turns + turns) % 4);
  }

  /** Where a strip of this page lies in the image. */
  inImage(strip: Strip): Strip {
    const { width, height } = this.halvings[0];
    const frame = { ...strip, x: width / 2, y: height / 2, angle: (-this.turns * Math.PI) / 2 };
    const centre = pointOn(frame, strip.x - this.bounds.width / 2, strip.y - this.bounds.height / 2);
    return { ...strip, ...centre, angle: strip.angle + frame.angle };
  }

  /** A strip's box in whole pixels of the image. */
  boxInImage(strip: Strip): Box {
    return pad(boxOf(this.inImage(strip)), 0, boundsOf(this.halvings[0]));
  }

  /** The strip's grey levels, resampled to `width` by `height`. With `invert`, light becomes dark. */
  view(strip: Strip, width: number, height: number, invert = false): LineImage {
    // Interpolation blurs, so the copy that is sampled has up to three times the detail that is wanted.
    const halved = Math.max(0, Math.floor(Math.log2(strip.height / height / 1.5)));
    const plane = this.halving(halved);
    const { x, y, angle, ...size } = this.inImage(strip);
    const shrink = 2 ** -halved;
    const own = {
      x: x * shrink,
      y: y * shrink,
      width: size.width * shrink,
      height: size.height * shrink,
      angle,
    };
    const part = pad(boxOf(own), 2, boundsOf(plane));
    const corner = pointOn(own, -own.width / 2, -own.height / 2);
    const rows = Math.max(1, Math.round(own.height));
    const step = own.height / rows;
    const columns = Math.max(1, Math.round(own.width / step));
    return withPasses((passes) => {
      const [dx, dy] = [step * Math.cos(angle), step * Math.sin(angle)];
      const grid = passes.sample(
        putPlane(plane, part),
        corner.x - part.x,
        corner.y - part.y,
        dx,
        dy,
        columns,
        rows,
        invert,
      );
      return takeLine(passes.resize(grid, width, height));
    });
  }

  private halving(times: number): Plane {
    while (this.halvings.length <= times) {
      const last = this.halvings[this.halvings.length - 1];
      this.halvings.push(toGrey({ ...last, channels: 1 }, boundsOf(last), 2));
    }
    return this.halvings[times];
  }
}
