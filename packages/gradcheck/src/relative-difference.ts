/** The course's ‖a − b‖ / ‖a + b‖, taken as 0 when the two are equal, even if both are zero. */
export function relativeDifference(a: Float64Array, b: Float64Array): number {
  let [difference, sum] = [0, 0];
  for (let i = 0; i < a.length; i++) {
    difference = Math.hypot(difference, a[i] - b[i]);
    sum = Math.hypot(sum, a[i] + b[i]);
  }
  return difference === 0 ? 0 : difference / sum;
}
