/** A 3-4-4 network. With as many hidden units as outputs, a forgotten transpose raises no error of shapes. */
export const SHAPES: Record<string, [number, number]> = { Theta1: [4, 4], Theta2: [4, 5] };

export const BUGS = {
  intercept: "Regularise the intercept",
  transpose: "Forget a transpose",
  slope: "Forget the sigmoid’s gradient",
  penalty: "Forget the penalty’s gradient",
};

export type Bug = keyof typeof BUGS;

/** Backpropagation as a student would write it in Octave, and each line as its bug leaves it. */
export const LISTING: readonly { right: string; bug?: Bug; wrong?: string }[] = [
  { right: "d3 = a3 - Y;" },
  { right: "d2 = Theta2(:,2:end)' * d3;", bug: "transpose", wrong: "d2 = Theta2(:,2:end) * d3;" },
  { right: "d2 .*= sigmoidGradient(z2);", bug: "slope", wrong: "% d2 .*= sigmoidGradient(z2);" },
  { right: "" },
  { right: "% and then, for each layer:" },
  { right: "grad = d * a' / m;" },
  { right: "P = lambda / m * Theta;" },
  { right: "grad(:,1) += 0;", bug: "intercept", wrong: "grad(:,1) += P(:,1);" },
  { right: "grad(:,2:end) += P(:,2:end);", bug: "penalty", wrong: "% grad(:,2:end) += P(:,2:end);" },
];
