// Prints problems for answers.py, a line of JSON each: the hard ones, or with `wide` those.
import { hardProblem, PROBLEM_COUNT } from "./problems.js";
import { WIDE_PROBLEMS } from "./wide.js";

const hard = Array.from({ length: PROBLEM_COUNT }, (_, seed) => () => hardProblem(seed));
for (const make of process.argv[2] === "wide" ? WIDE_PROBLEMS : hard) console.log(JSON.stringify(make()));
