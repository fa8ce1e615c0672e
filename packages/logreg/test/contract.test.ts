import { classifierContract } from "../../classifier/test/contract.js";
import { fitLogistic } from "../src/index.js";

classifierContract("binary logistic regression", fitLogistic, [3, 7]);
classifierContract("softmax regression", fitLogistic);
classifierContract("one-vs-all", (X, y, options) => fitLogistic(X, y, { model: "ova", ...options }));
