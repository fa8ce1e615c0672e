"""scikit-learn's optimum of each problem of l1.ts, and how many weights it keeps.

    npm run --silent script packages/logreg/test/hard/print.ts l1 |
        python packages/logreg/test/hard/l1.py > packages/logreg/test/hard/l1-answers.json
"""
import json
import sys

import numpy as np
from sklearn.linear_model import LogisticRegression


def optimum(X, y, weights, strength, ratio):
    fit = LogisticRegression(C=1 / strength, l1_ratio=ratio, solver="saga", tol=1e-11, max_iter=10**6, random_state=0)
    fit.fit(X, y, weights)
    loss = -weights @ fit.predict_log_proba(X)[np.arange(len(y)), y]
    penalty = ratio * abs(fit.coef_).sum() + (1 - ratio) / 2 * (fit.coef_**2).sum()
    return np.array([(loss + strength * penalty) / weights.sum(), np.count_nonzero(fit.coef_)])


def answer(problem):
    X, y = np.array(problem["X"]), np.array(problem["y"])
    weights = np.array(problem.get("sampleWeights") or [1.0] * len(y))
    parts = [(y == k).astype(int) for k in set(y)] if problem["model"] == "ova" else [y]
    cost, kept = sum(optimum(X, y, weights, problem["lambda"], problem["l1Ratio"]) for y in parts)
    return {"cost": float(f"{cost:.10g}"), "kept": int(kept)}


print(json.dumps([answer(json.loads(line)) for line in sys.stdin]))
