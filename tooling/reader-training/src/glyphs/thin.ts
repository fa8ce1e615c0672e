/**
 * Wears a mask down to lines one pixel wide, in place (Guo and Hall, 1989). Its border must be empty.
 * Returns the indices of the pixels that remain.
 */
export function thin(mask: Uint8Array, width: number): number[] {
  let inked: number[] = [];
  for (let i = 0; i < mask.length; i++) if (mask[i]) inked.push(i);
  for (let pass = 0, idle = 0; idle < 2; pass++) {
    const worn = inked.filter((i) => isRemovable(mask, i, width, pass % 2 === 1));
    for (const i of worn) mask[i] = 0;
    inked = inked.filter((i) => mask[i]);
    idle = worn.length > 0 ? 0 : idle + 1;
  }
  return inked;
}

function isRemovable(mask: Uint8Array, i: number, width: number, odd: boolean): boolean {
  const n = mask[i - width];
  const ne = mask[i - width + 1];
  const e = mask[i + 1];
  const se = mask[i + width + 1];
  const s = mask[i + width];
  const sw = mask[i + width - 1];
  const w = mask[i - 1];
  const nw = mask[i - width - 1];
  const crossings = (~n & (ne | e)) + (~e & (se | s)) + (~s & (sw | w)) + (~w & (nw | n));
  const neighbours = Math.min(
    (nw | n) + (ne | e) + (se | s) + (sw | w),
    (n | ne) + (e | se) + (s | sw) + (w | nw),
  );
  const sheltered = odd ? (n | ne | (se ^ 1)) & e : (s | sw | (nw ^ 1)) & w;
  return crossings === 1 && neighbours >= 2 && neighbours <= 3 && !sheltered;
}
