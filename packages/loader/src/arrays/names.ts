import type { Variables } from "@tenfold/datafiles";
import { formatShape } from "@tenfold/tensor-core";

export interface Named {
  readonly name: string;
}

export type Part = "train" | "test" | "val" | undefined;

/** The words in a variable's name: `data.trainY` gives data, train, y, and `Xval` gives x, val. */
function wordsOf({ name }: Named): string[] {
  const spaced = name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/train(ing)?|test(ing)?|val(id(ation)?)?(?!u)/gi, " $& ");
  return spaced.toLowerCase().match(/[a-z]+/g) ?? [];
}

export function hasLabelName(variable: Named): boolean {
  const words = wordsOf(variable);
  return (
    !words.includes("names") &&
    words.some((word) => /^(y|labels?|targets?|class|species|gnd|groups?)$/.test(word))
  );
}

export function hasFeatureName(variable: Named): boolean {
  return wordsOf(variable).some((word) => /^(x|data|fea(tures)?|images?|inputs?|meas)$/.test(word));
}

/** Which part of a split data set a variable belongs to. */
export function partOf(variable: Named): Part {
  const words = wordsOf(variable);
  return (["train", "test", "val"] as const).find((part) =>
    words.some((word) => word.startsWith(part) && !word.startsWith("valu")),
  );
}

/** A sentence, less its full stop, that lists a file's variables. */
export function contentsOf({ variables, texts, refused }: Variables): string {
  const items = [
    ...refused.map(({ name, reason }) => `${name} (not read: ${reason})`),
    ...variables.map(({ name, tensor }) => `${name} (${formatShape(tensor.shape)})`),
    ...texts.map(({ name }) => `${name} (text)`),
  ];
  const more = items.length > 10 ? ` and ${items.length - 10} more` : "";
  return `It has ${items.slice(0, 10).join(", ") || "no variables"}${more}`;
}
