// The eigen-decomposition of diag(d) + z·zᵀ, for d strictly ascending. Its eigenvalues are the roots of
// f(λ) = 1 + Σ wᵢ/(dᵢ − λ), with wᵢ = zᵢ². Each is held as its nearest pole (the origin) plus an offset, so
// that every dᵢ − λ keeps its relative accuracy however close the two are.
import { scratch } from "../../../tensor-core/assembly/scratch";
import { copyScaled, dotProduct, get, set } from "../common";
import { sumLanes } from "../../../tensor-core/assembly/vector";

/** Four or five steps are usual. Bisection alone would need fewer than this. */
const MAX_STEPS = 200;

/** The sum of f's terms `from` to `to`, and of their derivatives. */
function sumTerms(from: i32, to: i32, d: usize, w: usize, origin: f64, offset: f64): v128 {
  const origins = f64x2.splat(origin);
  const offsets = f64x2.splat(offset);
  let values = f64x2.splat(0);
  let slopes = values;
  for (let i = from; i < to; i += 2) {
    const inverse = f64x2.div(f64x2.splat(1), f64x2.sub(f64x2.sub(v128.load(d + 8 * i), origins), offsets));
    let term = f64x2.mul(v128.load(w + 8 * i), inverse);
    let slope = f64x2.mul(term, inverse);
    if (i + 1 == to) {
      term = f64x2.replace_lane(term, 1, 0);
      slope = f64x2.replace_lane(slope, 1, 0);
    }
    values = f64x2.add(values, term);
    slopes = f64x2.add(slopes, slope);
  }
  return f64x2(sumLanes<f64>(values), sumLanes<f64>(slopes));
}

/** The root (a + sign·√(a² − 4bc))/2c of c·x² − a·x + b, without cancellation. */
// @inline
function quadraticRoot(a: f64, b: f64, c: f64, sign: f64): f64 {
  const root = sign * sqrt(abs(a * a - 4 * b * c));
  return a * sign >= 0 ? (a + root) / (2 * c) : (2 * b) / (a - root);
}

/**
 * Finds root j of k ≥ 2. Each step solves a model of f that keeps the two nearest poles, with f′ shared between
 * them in one of two ways: the origin keeps its true weight, or each pole stands for all on its side.
 */
function findRoot(j: i32, k: i32, d: usize, w: usize, weight: f64, origins: usize, offsets: usize): void {
  const outermost = j == k - 1;
  const left = outermost ? j - 1 : j;
  const sign: f64 = outermost ? 1 : -1;
  let nearest = j;
  let low: f64 = 0;
  let high = outermost ? 2 * weight : get(d, j + 1) - get(d, j);
  let offset = high / 2;
  let bySides = false;
  let lastValue: f64 = 0;

  for (let step = 0; step < MAX_STEPS; step++) {
    const below = sumTerms(0, left + 1, d, w, get(d, nearest), offset);
    const above = sumTerms(left + 1, k, d, w, get(d, nearest), offset);
    const value = 1 + f64x2.extract_lane(below, 0) + f64x2.extract_lane(above, 0);
    const slope = f64x2.extract_lane(below, 1) + f64x2.extract_lane(above, 1);
    const size = 1 + abs(f64x2.extract_lane(below, 0)) + abs(f64x2.extract_lane(above, 0));
    if (abs(value) <= f64.EPSILON * (2 * size + abs(offset) * slope)) break;
    if (step == 0 && !outermost && value < 0) {
      nearest = j + 1;
      offset = -offset;
      high = 0;
    }
    if (value < 0) low = offset;
    else high = offset;
    if (value * lastValue > 0 && abs(value) > abs(lastValue) / 10) bySides = !bySides;
    lastValue = value;

    const leftPole = get(d, left) - get(d, nearest);
    const rightPole = get(d, left + 1) - get(d, nearest);
    const toLeft = leftPole - offset;
    const toRight = rightPole - offset;
    let p = get(w, left) / (toLeft * toLeft);
    let q = get(w, left + 1) / (toRight * toRight);
    if (bySides) {
      p = f64x2.extract_lane(below, 1);
      q = f64x2.extract_lane(above, 1);
    } else if (step > 0) {
      if (nearest == left) q = max(q, slope - p);
      else p = max(p, slope - q);
    }
    const c = value - toLeft * p - toRight * q;
    const both = toLeft * toRight;
    let next = offset + quadraticRoot((toLeft + toRight) * value - both * (p + q), both * value, c, sign);
    if (abs(next) < abs(offset) / 1024) {
      // The sum has cancelled, so solve the same model for the offset itself.
      p *= toLeft * toLeft;
      q *= toRight * toRight;
      next = quadraticRoot(c * (leftPole + rightPole) + p + q, p * rightPole + q * leftPole, c, sign);
    }
    if (next == offset) break;
    if (!(next > low && next < high)) next = (low + high) / 2;
    if (next == low || next == high) break;
    offset = next;
  }
  set(origins, j, get(d, nearest));
  set(offsets, j, offset);
}

/** `weight` is the sum of w. */
export function secularRoots(
  from: i32,
  to: i32,
  k: i32,
  d: usize,
  w: usize,
  weight: f64,
  origins: usize,
  offsets: usize,
): void {
  if (k == 1) {
    set(origins, 0, get(d, 0));
    set(offsets, 0, weight);
  } else for (let j = from; j < to; j++) findRoot(j, k, d, w, weight, origins, offsets);
}

/** The product of (λⱼ − pole)/(dⱼ − pole) for j from `from` to `to`. */
function ratioProduct(from: i32, to: i32, pole: f64, d: usize, origins: usize, offsets: usize): f64 {
  const poles = f64x2.splat(pole);
  let product = f64x2.splat(1);
  for (let j = from; j < to; j += 2) {
    const toRoot = f64x2.add(f64x2.sub(v128.load(origins + 8 * j), poles), v128.load(offsets + 8 * j));
    const ratio = f64x2.div(toRoot, f64x2.sub(v128.load(d + 8 * j), poles));
    product = f64x2.mul(product, j + 1 == to ? f64x2.replace_lane(ratio, 1, 1) : ratio);
  }
  return f64x2.extract_lane(product, 0) * f64x2.extract_lane(product, 1);
}

/**
 * Resizes z to the vector for which the computed roots are exact, which is what makes the eigenvectors
 * orthogonal (Gu and Eisenstat's use of Löwner's formula). Entry i of z is at `places[i]`.
 */
export function secularWeights(
  from: i32,
  to: i32,
  k: i32,
  d: usize,
  origins: usize,
  offsets: usize,
  places: usize,
  z: usize,
): void {
  for (let i = from; i < to; i++) {
    const pole = get(d, i);
    const others =
      ratioProduct(0, i, pole, d, origins, offsets) * ratioProduct(i + 1, k, pole, d, origins, offsets);
    const place = <i32>get(places, i);
    set(z, place, copysign(sqrt((get(origins, i) - pole + get(offsets, i)) * others), get(z, place)));
  }
}

function eigenvector(k: i32, d: usize, z: usize, origin: f64, offset: f64, out: usize): void {
  const origins = f64x2.splat(origin);
  const offsets = f64x2.splat(offset);
  for (let i = 0; i < 8 * k; i += 16) {
    const gap = f64x2.sub(f64x2.sub(v128.load(d + i), origins), offsets);
    v128.store(scratch + i, f64x2.div(v128.load(z + i), gap));
  }
  copyScaled(scratch, 1 / sqrt(dotProduct(scratch, scratch, k)), out, k);
}

/** Row j of `out` becomes the unit vector along zᵢ/(dᵢ − λⱼ). Here d and z may be in any one order. */
export function secularVectors(
  from: i32,
  to: i32,
  k: i32,
  d: usize,
  z: usize,
  origins: usize,
  offsets: usize,
  out: usize,
  row: usize,
): void {
  for (let j = from; j < to; j++) eigenvector(k, d, z, get(origins, j), get(offsets, j), out + j * row);
}
