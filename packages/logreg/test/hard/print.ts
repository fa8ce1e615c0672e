// Prints problems for answers.py or l1.py, a line of JSON each: the hard ones, or with `wide` or `l1` those.
import { L1_PROBLEMS } from "./l1.js";
import { hardProblem, PROBLEM_COUNT } from "./problems.js";
import { WIDE_PROBLEMS } from "./wide.js";

const hard = Array.from({ length: PROBLEM_COUNT }, (_, seed) => () => hardProblem(seed));
for (const make of { wide: WIDE_PROBLEMS, l1: L1_PROBLEMS }[process.argv[2]] ?? hard)
  console.log(JSON.stringify(make()));
