/** The bytes that a package has inlined. Node's decoder is far quicker than the loop that browsers get. */
export function fromBase64(base64: string): Uint8Array<ArrayBuffer> {
  if (typeof Buffer === "function") return Buffer.from(base64, "base64");
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
