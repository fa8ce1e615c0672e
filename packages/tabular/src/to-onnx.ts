import type { Model } from "@tenfold/classifier";

/**
 * An ONNX file, in float64. A table's model has an input of shape [N, 1] for each column, double or string, and any other
 * has one input, `X`. The outputs are `probabilities`, and `prediction` as text.
 */
export async function toOnnx(
  model: Model | { readonly classifier: Model },
): Promise<Uint8Array<ArrayBuffer>> {
  // The protobuf library is some twenty modules, which no other use should wait for.
  const { writeOnnx } = await import("./onnx/index.js");
  return writeOnnx("classifier" in model ? model.classifier : model);
}
