/** The typed array behind each element type. */
export const ARRAY_TYPES = {
  float64: Float64Array,
  float32: Float32Array,
  int32: Int32Array,
  uint32: Uint32Array,
  int16: Int16Array,
  uint16: Uint16Array,
  int8: Int8Array,
  uint8: Uint8Array,
} as const;

export type DType = keyof typeof ARRAY_TYPES;
export type FloatType = "float64" | "float32";
export type FloatArray = Float64Array | Float32Array;
export type NumericArray =
  FloatArray | Int32Array | Uint32Array | Int16Array | Uint16Array | Int8Array | Uint8Array;

const DTYPES_BY_TAG = new Map(
  Object.entries(ARRAY_TYPES).map(([dtype, type]) => [type.name, dtype as DType]),
);

/** The element type of a typed array, from any realm, or undefined for anything else. */
export function dtypeOf(value: unknown): DType | undefined {
  return ArrayBuffer.isView(value)
    ? DTYPES_BY_TAG.get((value as NumericArray)[Symbol.toStringTag])
    : undefined;
}

/** The values themselves if they are float64, and otherwise a copy. */
export function toFloat64(data: NumericArray): Float64Array {
  return data instanceof Float64Array ? data : new Float64Array(data);
}
