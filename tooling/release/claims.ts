// In a document's example, a comment after `console.log(…);` claims what that call prints.

const CLAIM = /console\.log\(((?:(?!\);)[^])*?),?\s*\); \/\/ (.*)/g;

/** The example with marks around each claimed output, and the claims in order. */
export function marked(example) {
  const claims = [];
  const code = example.replace(
    CLAIM,
    (_, values, claim) => `console.log("«${claims.push(claim)}", ${values}, "»");`,
  );
  return { code, claims };
}

/** The claims that the marked example's output does not bear out, each with what was printed. */
export function falseClaims(claims, output) {
  return claims.flatMap((claim, i) => {
    const printed = new RegExp(`«${i + 1} (.*?) »`, "s").exec(output)?.[1] ?? "nothing";
    return agrees(claim, printed) ? [] : [{ claim, printed }];
  });
}

/**
 * Words and numbers must match in order. Brackets, quotes and commas do not count. After "about", a number may be
 * off by one in its last digit.
 */
function agrees(claim, printed) {
  const wordsOf = (text) => text.replace(/\w+Array\(\d+\)/g, "").match(/[^\s,'"[\]{}]+/g) ?? [];
  const isRough = claim.startsWith("about ");
  const [claimed, actual] = [wordsOf(claim).slice(Number(isRough)), wordsOf(printed)];
  const isNear = (word, i) => Math.abs(word - actual[i]) < 10 ** -(word.split(".")[1]?.length ?? 0);
  return (
    claimed.length === actual.length &&
    claimed.every((word, i) => word === actual[i] || (isRough && isNear(word, i)))
  );
}
