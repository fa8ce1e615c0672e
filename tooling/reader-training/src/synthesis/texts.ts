import type { Chance } from "../chance.js";

// In a text, "a" stands for any letter, "A" for a capital, "o" for a letter that looks like a digit, "~" for a scribble,
// "X" and "@" for a cross and a blot that fill a spare box, and "'" raises the digits after it, as cents are raised.

const digits = (chance: Chance, count: number): string =>
  Array.from({ length: count }, () => chance.integer(10)).join("");

const between = (chance: Chance, low: number, high: number): number => low + chance.integer(high - low + 1);

function plain(chance: Chance): string {
  const text = digits(chance, between(chance, 2, 7));
  if (!chance.happens(0.15)) return text;
  const at = chance.integer(text.length);
  return text.slice(0, at) + text[at].repeat(between(chance, 2, 3)) + text.slice(at + 2);
}

export function amount(chance: Chance): string {
  const length = chance.pick([1, 2, 2, 3, 3, 4, 4, 4, 5, 5, 5, 6]);
  const zeros = chance.happens(0.3) ? Math.min(length - 1, between(chance, 1, 4)) : 0;
  const whole = between(chance, 1, 9) + digits(chance, length - 1 - zeros) + "0".repeat(zeros);
  const thousands = chance.pick(["", "", ".", ".", ".", ",", ",", " "]);
  const grouped = whole.replace(/\B(?=(\d{3})+$)/g, thousands);
  const point = thousands === "." ? "," : thousands === "," ? "." : chance.pick(".,");
  const cents = chance.happens(length < 4 ? 0.65 : 0.12)
    ? point + (chance.happens(0.3) ? "00" : digits(chance, 2))
    : "";
  const before = chance.happens(0.1) ? chance.pick("$$€£#---") : "";
  const after = chance.happens(cents ? 0.08 : 0.4)
    ? chance.pick([".", ".", ".", ",", ".-", "-", "=", "=", "=", ".=", "/-", "_", "._", ",-", "#"])
    : "";
  return before + grouped + cents + after;
}

function date(chance: Chance): string {
  const parts = [between(chance, 1, 31), between(chance, 1, 12), between(chance, 0, 99)].map(String);
  const padded = chance.happens(0.5) ? parts.map((part) => part.padStart(2, "0")) : parts;
  return padded.slice(chance.happens(0.4) ? 1 : 0).join(chance.pick("/////--."));
}

function groups(chance: Chance): string {
  const separator = chance.pick("     ---.,");
  const count = chance.pick([2, 2, 3]);
  return Array.from({ length: count }, () => digits(chance, between(chance, 1, 6 - count))).join(separator);
}

export function word(chance: Chance): string {
  const letters = Array.from({ length: between(chance, 1, 8) }, () => chance.pick("aaao"));
  letters[chance.integer(letters.length)] = "a";
  if (chance.happens(0.3)) letters[0] = "A";
  return chance.happens(0.15)
    ? "A".repeat(Math.min(6, letters.length + 1))
    : letters.join("").replaceAll("oo", "oa");
}

/** A letter that "a", "A" or "o" may stand for, about as often as in English. */
export const anyLetter = (kind: string, chance: Chance): string =>
  chance.pick(
    kind === "o"
      ? "oooiiillsssbgqz"
      : kind === "a"
        ? "eeeeetttaaaannnhhrrrddccuummwfypvkxj"
        : "AABCCDDEEEFGHHJKLLMMNNPPRRSTTUVWXY",
  );

/** A reading, as from a thermometer or a scale. */
const measure = (chance: Chance): string =>
  digits(chance, chance.pick([0, 1, 1, 2, 2, 2, 3])) +
  chance.pick("...,") +
  digits(chance, between(chance, 1, 2));

const telephone = (chance: Chance): string =>
  `${chance.happens(0.2) ? `${digits(chance, between(chance, 1, 3))}-` : ""}${digits(chance, 3)}-${digits(chance, 4)}`;

const time = (chance: Chance): string => `${chance.integer(24)}:${chance.integer(6)}${chance.integer(10)}`;

const special = (chance: Chance): string =>
  chance.pick([
    () => `(${chance.happens(0.7) ? digits(chance, between(chance, 1, 5)) : measure(chance)})`,
    () => `(${digits(chance, 3)})${chance.pick(["", " "])}${digits(chance, 3)}`,
    () => `${digits(chance, between(chance, 1, 3))}'${digits(chance, 2)}`,
    () => `${digits(chance, between(chance, 1, 4))}'${digits(chance, 2)}`,
    () => `${digits(chance, between(chance, 0, 2))}½`,
    () => chance.pick("XXX@").repeat(between(chance, 1, 2)) + digits(chance, between(chance, 1, 3)),
    () => time(chance),
  ])();

function mixed(chance: Chance): string {
  const number = digits(chance, between(chance, 1, 3));
  return chance.pick([number + "a", "a" + number, `${word(chance)}a ${number}`]);
}

/** Something to write: mostly numbers, and now and then something that must not be taken for one. */
export function anyText(chance: Chance): string {
  return chance.weighted<(chance: Chance) => string>([
    [12, () => digits(chance, 1)],
    [6, () => digits(chance, between(chance, 1, 3)) + chance.pick(["", "", "."])],
    [7, measure],
    [6, special],
    [26, plain],
    [30, amount],
    [6, date],
    [2.5, telephone],
    [6, groups],
    [6, word],
    [0.8, mixed],
    [2, () => "~"],
    [2, () => ""],
  ])(chance);
}

/** What the network should read where a character of a text is written. */
export const symbolOf = (character: string): string =>
  character
    .replace(/[=_$€£#X@]/, "")
    .replace(/[aAo~]/, "?")
    .replace("'", ".");
