/** The CR of a CRLF is trimmed with the last cell, so that one file may mix the two endings. */
export function newlineOf(text: string): "\n" | "\r" {
  return text.includes("\n") ? "\n" : "\r";
}

export function countLines(text: string): number {
  const newline = newlineOf(text);
  let count = 1;
  for (let at = text.indexOf(newline); at >= 0; at = text.indexOf(newline, at + 1)) count++;
  return count;
}

/** Calls `visit` on each line that is not blank, trimmed, until it returns false. */
export function forEachLine(text: string, visit: (content: string, line: number) => unknown): void {
  const newline = newlineOf(text);
  for (let start = 0, line = 1; start < text.length; line++) {
    const end = text.indexOf(newline, start) + 1 || text.length;
    const content = text.slice(start, end).trim();
    if (content !== "" && visit(content, line) === false) return;
    start = end;
  }
}
