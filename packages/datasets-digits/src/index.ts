export { bundledWeights } from "./bundled-weights.js";
export { courseDigits, unseenDigits } from "./course-digits.js";
export { toCourseForm } from "./course-form.js";
export { COURSE_IMAGE, MNIST_IMAGE, type Digits, type ImageLayout } from "./digits.js";
export { displayData, type DisplayOptions, type GreyImage } from "./display-data.js";
export { digitOf, labelOf } from "./labels.js";
