export type EngineChoice = "simd" | "webgpu" | "webgl";

export interface Settings {
  readonly model: "ova" | "network";
  readonly lambda: number;
  /** Units in the network's hidden layer. */
  readonly hidden: number;
  /** How many of the course's digits to train on. */
  readonly examples: number;
  readonly iterations: number;
  readonly engine: EngineChoice;
}

const SHARED = { hidden: 25, examples: 5000, iterations: 50 };

/** Each exercise's settings, and the range of training accuracy that passes its checkpoint. */
export const EXERCISES = {
  ova: { name: "ex3", settings: { ...SHARED, lambda: 0.1 }, passes: [0.945, 0.955] },
  network: { name: "ex4", settings: { ...SHARED, lambda: 1 }, passes: [0.935, 0.975] },
};

export const withCourseSettings = (model: Settings["model"], engine: EngineChoice): Settings => ({
  ...EXERCISES[model].settings,
  model,
  engine,
});

export function isCourseRun(settings: Settings): boolean {
  const course = Object.entries(EXERCISES[settings.model].settings);
  return course.every(([key, value]) => settings[key as keyof Settings] === value);
}

export const modelName = ({ model, hidden }: Settings): string =>
  model === "ova" ? "One-vs-all" : `400-${hidden}-10 network`;
