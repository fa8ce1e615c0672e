// Weka's Attribute-Relation File Format: declarations, and then rows that are dense (`1,a`) or sparse (`{0 1,3 a}`).
import { atLine } from "../errors.js";
import { quoted } from "../table/table.js";
import { forEachLine } from "../text/lines.js";
import type { Attribute } from "../variables.js";

export interface ArffAttribute extends Attribute {
  readonly type: "numeric" | "nominal" | "text";
}

export interface Arff {
  attributes: ArffAttribute[];
  /** Calls `visit` on each line of data, until it returns false. */
  forEachLine(visit: (content: string, line: number) => unknown): void;
}

const QUOTED = String.raw`'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"`;
const DECLARATION = new RegExp(String.raw`^@attribute\s+(${QUOTED}|[^\s{]+)\s*(.*)$`, "i");
const WORD = new RegExp(String.raw`${QUOTED}|%.*|[,{}]|[^\s,{}]+`, "g");
const ESCAPES: Record<string, string | undefined> = { n: "\n", r: "\r", t: "\t" };

export function parseArff(text: string): Arff {
  const attributes: ArffAttribute[] = [];
  let start = 0;
  forEachLine(text, (content, line) => {
    if (/^@data\b/i.test(content)) start = line;
    else if (!/^(%|@relation\b)/i.test(content)) attributes.push(attributeOf(content, line));
    return start === 0;
  });
  if (start === 0) throw new Error("it is truncated: it has no @data line");
  if (attributes.length === 0) throw new Error("it declares no attributes");
  return {
    attributes,
    forEachLine: (visit) =>
      forEachLine(text, (content, line) => line <= start || content.startsWith("%") || visit(content, line)),
  };
}

function attributeOf(content: string, line: number): ArffAttribute {
  const [, written, type] = DECLARATION.exec(content) ?? [];
  if (!type) throw atLine(line, `${quoted(content)} is not of the form @attribute NAME TYPE`);
  const name = unquote(written, line);
  if (type.startsWith("{"))
    return { name, type: "nominal", values: itemsOf(type, line).map((words) => words.join(" ")) };
  if (/^(numeric|real|integer)\b/i.test(type)) return { name, type: "numeric" };
  if (/^(string|date)\b/i.test(type)) return { name, type: "text" };
  throw atLine(line, `the type ${quoted(type)} is not read`);
}

function unquote(word: string, line: number): string {
  if (word[0] !== "'" && word[0] !== '"') return word;
  if (word.length < 2 || word.at(-1) !== word[0]) throw atLine(line, "a quotation mark is not closed");
  return word
    .slice(1, -1)
    .replace(/\\(.)/g, (_, letter) => ESCAPES[letter] ?? letter)
    .trim();
}

/** The words between each pair of commas, less any braces around them all and any comment. */
function itemsOf(content: string, line: number): string[][] {
  const words = (content.match(WORD) ?? []).filter((word) => word[0] !== "%");
  if (words[0] === "{") {
    if (!words.includes("}")) throw atLine(line, "a brace is not closed");
    words.shift();
    if (words.indexOf("}") === words.length - 1) words.pop();
  }
  if (words.includes("{"))
    throw atLine(line, "the row has a weight in braces, and weights are not read. Remove them");
  const items: string[][] = [[]];
  for (const word of words) {
    if (word === ",") items.push([]);
    else items[items.length - 1].push(unquote(word, line));
  }
  return items.length > 1 && items[items.length - 1].length === 0 ? items.slice(0, -1) : items;
}

/** A dense row's values. They may be separated by commas or by spaces. */
export function denseRow(content: string, line: number, width: number): string[] {
  let cells = content.split(",");
  if (cells.length !== width || /['"%{\s]/.test(content)) {
    const items = itemsOf(content, line);
    cells = items.length === width ? items.map((words) => words.join(" ")) : items.flat();
  }
  if (cells.length === width) return cells;
  throw atLine(line, `it has ${cells.length} values, but ${width} attributes are declared`);
}

/** The columns and values that a row states: all of them, unless it is sparse. */
export function entriesOf(content: string, line: number, width: number): [column: number, value: string][] {
  if (!content.startsWith("{")) return [...denseRow(content, line, width).entries()];
  return itemsOf(content, line)
    .filter((words) => words.length > 0)
    .map(([index, ...value]) => {
      if (!/^\d+$/.test(index) || value.length === 0 || Number(index) >= width)
        throw atLine(
          line,
          `${quoted([index, ...value].join(" "))} is not an index below ${width} and a value`,
        );
      return [Number(index), value.join(" ")];
    });
}

/** Gives a value's place among those that its attribute declares, and throws if it has none. */
export function placeFinder({ name, values = [] }: Attribute): (value: string, line: number) => number {
  const places = new Map(values.map((value, place) => [value, place]));
  return (value, line) => {
    const place = places.get(value);
    if (place === undefined)
      throw atLine(line, `${quoted(value)} is not among the values declared for ${quoted(name)}`);
    return place;
  };
}
