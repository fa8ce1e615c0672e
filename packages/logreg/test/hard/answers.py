"""The optimum of each hard problem, or null where it has none, by methods that share nothing with Tenfold's.

From the repository's root, with NumPy and SciPy:

    npm run --silent script packages/logreg/test/hard/print.ts |
        python packages/logreg/test/hard/answers.py > packages/logreg/test/hard/answers.json

The same with `print.ts wide` gives wide-answers.json.
"""
import json
import sys

import numpy as np
from scipy.linalg import qr, solve_triangular
from scipy.optimize import linprog


def is_separable(X, y, classes):
    """A linear program: the largest sum of margins, with none below 0 and each weight within 1."""
    X = X - np.median(X, axis=0)
    units = [np.median(np.abs(column[column != 0])) if column.any() else 1 for column in X.T]
    X = np.c_[np.ones(len(X)), X / units]
    X /= np.linalg.norm(X, axis=1, keepdims=True)
    sides = np.eye(classes)
    A = np.array([np.kron(sides[own] - sides[k], x) for x, own in zip(X, y) for k in range(classes) if k != own])
    found = linprog(-A.sum(0), A_ub=-A, b_ub=np.zeros(len(A)), bounds=(-1, 1),
                    options={"primal_feasibility_tolerance": 1e-10})
    assert found.success, found.message
    return (A @ found.x).max() > 1e-6


def optimum(X, y, weights, classes, penalty):
    """Newton's method in extended precision. Each step is a least-squares problem, solved by QR."""
    X = X - np.median(X, axis=0)
    if X.shape[1] > 10 * len(X):
        # The penalty keeps the weights in the rows' span, so an orthonormal basis of that loses nothing.
        X = qr(X.T, mode="economic")[1].T
    X = np.c_[np.ones(len(X)), X].astype(np.longdouble)
    shares = weights / weights.sum()
    outputs = 1 if classes == 2 else classes
    ridge = np.tile(np.r_[0, np.full(X.shape[1] - 1, penalty / weights.sum())], outputs)
    rows = np.arange(len(X))

    def at(theta):
        Z = X @ theta.reshape(outputs, -1).T
        Z = np.c_[np.zeros(len(X)), Z] if outputs == 1 else Z
        Z = Z - Z[rows, y, None]
        top = Z.max(1, keepdims=True)
        E = np.exp(Z - top)
        P = E / E.sum(1, keepdims=True)
        E[rows, Z.argmax(1)] = 0
        errors = P.copy()
        errors[rows, y] = 0
        errors[rows, y] = -errors.sum(1)
        gradient = ((errors[:, -outputs:] * shares[:, None]).T @ X).ravel() + ridge * theta
        return shares @ (top[:, 0] + np.log1p(E.sum(1))) + ridge @ theta**2 / 2, gradient, P

    theta = np.zeros(len(ridge), np.longdouble)
    sides = np.eye(classes)[:, -outputs:]
    best, idle = np.inf, 0
    for _ in range(1000):
        cost, gradient, P = at(theta)
        # A row with a huge value holds the cost on a plateau for one step for each factor of e in it.
        idle = 0 if cost < best * (1 - 1e-11) else idle + 1
        best = min(best, cost)
        if idle > 3 + np.log(float(np.abs(X).max())):
            return float(best)
        root = np.vstack([np.diag(np.sqrt(ridge))] + [
            np.kron(sides[k] - sides[l], (np.sqrt(shares * P[:, k] * P[:, l])[:, None] * X).astype(float))
            for k in range(classes) for l in range(k)])
        lengths = np.linalg.norm(root, axis=0) + 1e-150
        R = qr(np.vstack([root / lengths, 1e-8 * np.eye(len(ridge))]), mode="r")[0][: len(ridge)]
        step = solve_triangular(R, solve_triangular(R, (gradient / lengths).astype(float), trans="T")) / lengths
        if outputs > 1:
            step = (step.reshape(outputs, -1) - step.reshape(outputs, -1).mean(0)).ravel()
        for halving in range(80):
            if at(theta - step / 2**halving)[0] <= cost * (1 + 1e-15):
                theta = theta - step / 2**halving
                break
    raise RuntimeError("Newton's method did not settle.")


def answer(problem):
    weights = np.array(problem.get("sampleWeights") or [1.0] * len(problem["y"]), float)
    X, y = np.array(problem["X"], float)[weights > 0], np.array(problem["y"])[weights > 0]
    labels, y = np.unique(y, return_inverse=True)
    apart = problem["model"] == "ova" and len(set(problem["y"])) > 2
    parts = [((y == k).astype(int), 2) for k in range(len(labels))] if apart else [(y, len(labels))]
    if problem["lambda"] == 0 and any(is_separable(X, *part) for part in parts):
        return None
    return float(f"{sum(optimum(X, y, weights[weights > 0], classes, problem['lambda']) for y, classes in parts):.10g}")


print(json.dumps([answer(json.loads(line)) for line in sys.stdin]))
