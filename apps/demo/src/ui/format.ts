export const percent = (share: number, decimals = 1): string => `${(100 * share).toFixed(decimals)}%`;

/** Rounded down, so that a probability never claims a certainty that it lacks. */
export const chance = (probability: number): string => `${Math.min(99, Math.floor(100 * probability))}%`;

export const count = (value: number, noun: string): string =>
  `${value.toLocaleString("en")} ${noun}${value === 1 ? "" : "s"}`;

export const duration = (seconds: number): string =>
  seconds < 1 ? `${Math.max(1, Math.round(1000 * seconds))} ms` : `${seconds.toFixed(1)} s`;
