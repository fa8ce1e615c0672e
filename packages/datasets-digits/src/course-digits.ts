import { readIdx } from "@tenfold/datafiles";
import { fromBase64 } from "@tenfold/tensor-core/internal";
import { toCourseForm } from "./course-form.js";
import { COURSE_IMAGE, type Digits } from "./digits.js";
import { labelOf } from "./labels.js";

/** The course's 5,000 digits, as in its `ex3data1.mat`: 500 of each from 0 to 9, with a zero labelled 10. */
export async function courseDigits(): Promise<Digits> {
  return unpack((await import("./generated/course.js")).default);
}

/** 1,000 digits in the same form by other writers: the first 100 of each in MNIST's test set. */
export async function unseenDigits(): Promise<Digits> {
  return unpack((await import("./generated/unseen.js")).default);
}

async function unpack(base64: string): Promise<Digits> {
  const X = toCourseForm(await readIdx(fromBase64(base64)));
  const y = new Uint8Array(X.rows).map((_, i) => labelOf(Math.floor((10 * i) / X.rows)));
  return { X, y, image: COURSE_IMAGE };
}
