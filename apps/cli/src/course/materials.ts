import type { ImageLayout, Label } from "@tenfold/classifier";
import { bundledWeights, courseDigits } from "@tenfold/datasets-digits";
import { readBytes, thetasIn } from "@tenfold/loader/internal";
import type { Tensor } from "@tenfold/tensor-core";
import { toDense } from "@tenfold/tensor-core/internal";
import { loadData } from "../load.js";
import { diagnose, hasColumnOfOnes } from "./diagnose.js";
import { BUNDLED, referenceFor, type Reference } from "./references.js";

export interface CourseData {
  readonly X: Tensor;
  readonly y: readonly Label[];
  readonly image?: ImageLayout;
  readonly origin: string;
  /** Whether these are the course's digits, for which alone the expected values hold. */
  readonly isCourse: boolean;
}

export interface CourseWeights {
  readonly thetas: readonly Tensor[];
  readonly origin: string;
  /** Absent unless both the weights and the data are known. */
  readonly reference?: Reference;
  /** A mistake in the files that spoils every checkpoint of these weights. */
  readonly fault?: string;
  /** Whether the weights are for another kind of data, which neither passes nor fails them. */
  readonly unsuited?: boolean;
}

export async function loadCourseData(source = "course", label?: string): Promise<CourseData> {
  const course = await courseDigits();
  if (source === "course") {
    return { ...course, y: Array.from(course.y), origin: "the course's digits, bundled", isCourse: true };
  }
  const { X: examples, y, input } = await loadData(source, { label });
  const X = toDense(examples);
  const isCourse =
    X.rows === course.X.rows &&
    X.columns === course.X.columns &&
    // A zero that is labelled 0 trains the same. Where the weights need it to be 10, `diagnose` says so.
    (y.every((label, i) => label === course.y[i]) || y.every((label, i) => label === course.y[i] % 10)) &&
    course.X.data.every((pixel, i) => Math.abs(pixel - X.data[i]) < 1e-11);
  const origin = `${source}: ${isCourse ? "the course's digits" : "not exactly the course's digits"}`;
  return { X, y, image: input.image, origin, isCourse };
}

export async function loadCourseWeights(source = "course", data: CourseData): Promise<CourseWeights> {
  const isBundled = source === "course";
  const thetas = isBundled ? Object.values(await bundledWeights()) : await readThetas(source);
  const known = isBundled ? BUNDLED : referenceFor(thetas);
  const reference = data.isCourse ? known : undefined;
  const whose = known?.whose ?? "neither the course's weights nor Tenfold's";
  const origin = `${isBundled ? "" : `${source}: `}${whose}${reference ? `, with expected values from ${reference.source}` : ""}`;
  // Nobody asked for the bundled weights, so data of another kind is not at fault for not fitting them.
  if (isBundled && !mayBeDigits(data)) {
    return { thetas, origin: `${origin}, which are for 20×20 digits and so are not run`, unsuited: true };
  }
  return { thetas, origin, reference, fault: diagnose(thetas, data) };
}

function mayBeDigits({ X, image }: CourseData): boolean {
  return X.columns === 400 ? image !== undefined : X.columns === 401 && hasColumnOfOnes(X);
}

async function readThetas(source: string): Promise<Tensor[]> {
  const { readMat } = await import("@tenfold/matfile");
  const thetas = thetasIn(await readMat(await readBytes(source), { name: source }), source);
  if (thetas.length !== 2) throw new Error(`${source} must hold the two layers Theta1 and Theta2.`);
  return thetas;
}
