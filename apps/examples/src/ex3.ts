// Exercise 3, line by line: one-vs-all logistic regression, then a trained network. Octave's lines are beside ours.
import { accuracy } from "@tenfold/classifier";
import { bundledWeights, courseDigits, unseenDigits } from "@tenfold/datasets-digits";
import { lrCostFunction, oneVsAll, predictOneVsAll } from "@tenfold/logreg";
import { predict } from "@tenfold/nn";

const { X, y } = await courseDigits(); // load('ex3data1.mat')
console.log("X is", X.shape.join("×"));

// The course's small test of the cost function. Its X is [ones(5, 1) reshape(1:15, 5, 3) / 10].
const smallX = [1, 2, 3, 4, 5].map((i) => [1, i / 10, (i + 5) / 10, (i + 10) / 10]);
const { cost, gradient } = lrCostFunction([-2, -1, 1, 2], smallX, [1, 0, 1, 0, 1], 3);
console.log("Cost:", cost.toFixed(6));
console.log("Gradient:", ...Array.from(gradient, (slope) => slope.toFixed(6)));

const allTheta = await oneVsAll(X, y, 10, 0.1); // all_theta = oneVsAll(X, y, num_labels, lambda)
const predictions = predictOneVsAll(allTheta, X); // pred = predictOneVsAll(all_theta, X)
console.log("Training accuracy:", accuracy(y, predictions)); // mean(double(pred == y))

// Only digits that took no part in training say how well the model generalises.
const unseen = await unseenDigits();
console.log("Unseen accuracy:", accuracy(unseen.y, predictOneVsAll(allTheta, unseen.X)));

const { Theta1, Theta2 } = await bundledWeights(); // load('ex3weights.mat')
console.log("Network accuracy:", accuracy(y, predict(Theta1, Theta2, X))); // predict(Theta1, Theta2, X)
