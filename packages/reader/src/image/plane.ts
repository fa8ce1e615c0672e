/** One byte a pixel, row after row. */
export interface Plane {
  data: Uint8Array;
  width: number;
  height: number;
}

/** One line of writing in grey levels from 0 to 255, by rows: dark ink on light paper. */
export interface LineImage {
  data: Uint8Array | Uint8ClampedArray | Float32Array;
  width: number;
  height: number;
}
