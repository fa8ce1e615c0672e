import type { Chance } from "../chance.js";
import type { Font, Letter } from "../glyphs/fonts.js";
import { transform, type Mark } from "./compose.js";
import { anyLetter } from "./texts.js";

/** Prints a text from left to right, in capitals' heights. */
export function typeset(text: string, font: Font, chance: Chance): Mark[] {
  const stretch = Math.exp(chance.spread(0.1));
  const tracking = chance.happens(0.8) ? chance.uniform(0, 0.06) : chance.uniform(0.06, 0.3);
  const pointLift = chance.happens(0.2) ? chance.uniform(0.3, 0.8) : 0;
  let cursor = 0;
  return [...text].flatMap((character, position) => {
    const letter = font.get(/[aAo]/.test(character) ? anyLetter(character, chance) : character) as Letter;
    const map = { xx: stretch, xy: 0, yx: 0, yy: 1, dx: cursor, dy: character === "." ? -pointLift : 0 };
    cursor += letter.advance * stretch + tracking;
    if (character !== " ")
      return {
        strokes: transform(letter.strokes, map),
        stamp: { scan: letter.scan, map },
        weight: 1,
        position,
      };
    cursor += 0.25;
    return [];
  });
}
