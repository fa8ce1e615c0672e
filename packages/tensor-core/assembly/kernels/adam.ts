import { at, mulAdd, pinned } from "../vector";

export function adam<T>(
  from: i32,
  to: i32,
  parameters: usize,
  means: usize,
  variances: usize,
  gradient: usize,
  rate: f64,
  beta1: f64,
  beta2: f64,
  epsilon: f64,
  gradientScale: f64,
  penalty: f64,
): void {
  const scale = pinned<T>(gradientScale);
  const decay = pinned<T>(penalty);
  const meanRate = pinned<T>(1 - beta1);
  const varianceRate = pinned<T>(1 - beta2);
  const stepRate = pinned<T>(-rate);
  const guard = pinned<T>(epsilon);
  // The weights and moments of an unused input decay. These keep them out of the slow subnormal range: adding `coarse`
  // and taking it away rounds a far smaller gradient to 0.
  const coarse = pinned<T>(1e-9);
  const floor = pinned<T>(1e-30);
  for (let i = at<T>(0, from); i < at<T>(0, to); i += 16) {
    const theta = v128.load(parameters + i);
    const exact = mulAdd<T>(theta, decay, v128.mul<T>(v128.load(gradient + i), scale));
    const g = v128.sub<T>(v128.add<T>(exact, coarse), coarse);
    let mean = v128.load(means + i);
    let variance = v128.load(variances + i);
    mean = mulAdd<T>(v128.sub<T>(v128.add<T>(g, floor), mean), meanRate, mean);
    variance = mulAdd<T>(v128.sub<T>(mulAdd<T>(g, g, floor), variance), varianceRate, variance);
    v128.store(means + i, mean);
    v128.store(variances + i, variance);
    const step = v128.div<T>(v128.mul<T>(mean, stepRate), v128.add<T>(v128.sqrt<T>(variance), guard));
    v128.store(parameters + i, v128.add<T>(theta, step));
  }
}
