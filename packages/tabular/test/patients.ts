import { Random } from "@tenfold/tensor-core";

/** Seeded rows with a number, a number with gaps, a category with gaps, and labels of two and of three classes. */
export function patients(count = 400) {
  const random = new Random(1);
  return Array.from({ length: count }, () => {
    const [age, dose] = [Math.round(random.normal(50, 12)), Math.round(random.uniform(1, 900)) / 1000];
    const ward = ["east", "north", "south", null][random.integer(4)];
    const risk = (age - 50) / 10 - 2 * dose + (ward === "south" ? 1.5 : 0) + 1.5 * random.normal();
    return {
      age,
      dose: random.next() < 0.1 ? null : dose,
      ward,
      ill: risk > 0 ? "yes" : "no",
      grade: risk > 0.7 ? "high" : risk > -1.5 ? "mid" : "low",
    };
  });
}
