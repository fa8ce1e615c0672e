"""The course's exercises, vectorised in NumPy, in float64."""
import numpy as np
from scipy.io import loadmat
from scipy.optimize import minimize
from scipy.special import expit
from threadpoolctl import threadpool_limits as use_threads

from measure import load, timed

CG = {"jac": True, "method": "CG", "options": {"maxiter": 50, "gtol": 0}}


def cross_entropy(Z, Y):
    """The summed loss and P - Y, from one exponential."""
    e = np.exp(-np.abs(Z))
    return (np.maximum(Z, 0) + np.log1p(e)).sum() - np.vdot(Y, Z), np.where(Z >= 0, 1, e) / (1 + e) - Y


def ex3(job, _):
    X, y = load(job["data"])
    m, n = X.shape

    def cost(theta, target):
        w = theta[1:]
        loss, error = cross_entropy(X @ w + theta[0], target)
        return (loss + 0.05 * w @ w) / m, np.concatenate([[error.sum()], error @ X + 0.1 * w]) / m

    result, thetas = timed(lambda: np.array([minimize(cost, np.zeros(n + 1), ((y == k) * 1.0,), **CG).x for k in range(10)]))
    return {**result, "accuracy": np.mean((X @ thetas[:, 1:].T + thetas[:, 0]).argmax(1) == y)}


def network(X, y, hidden):
    """The scores, the cost with its gradient at lambda 1, and a starting point."""
    m, n = X.shape
    Y = np.eye(10)[y]

    def forward(theta):
        T1, T2 = theta[: (n + 1) * hidden].reshape(-1, hidden), theta[(n + 1) * hidden :].reshape(-1, 10)
        A = expit(X @ T1[1:] + T1[0])
        return A @ T2[1:] + T2[0], A, T1[1:], T2[1:]

    def cost(theta):
        Z, A, W1, W2 = forward(theta)
        loss, outer = cross_entropy(Z, Y)
        inner = (outer @ W2.T) * A * (1 - A)
        parts = [inner.sum(0), (inner.T @ X).T + W1, outer.sum(0), A.T @ outer + W2]
        return (loss + (np.vdot(W1, W1) + np.vdot(W2, W2)) / 2) / m, np.concatenate([p.ravel() for p in parts]) / m

    return forward, cost, np.random.default_rng(0).uniform(-0.12, 0.12, (n + 1) * hidden + (hidden + 1) * 10)


def ex4(job, _):
    X, y = load(job["data"])
    forward, cost, start = network(X, y, 25)
    result, theta = timed(lambda: minimize(cost, start, **CG).x)
    return {**result, "accuracy": np.mean(forward(theta)[0].argmax(1) == y)}


def gradient(job, _):
    X, y = load(job["data"])
    step = len(X) // job["rows"]
    _, cost, theta = network(X[::step].copy(), y[::step], job["hidden"][0])
    nudges = 1e-4 * np.eye(len(theta))
    return timed(lambda: cost(theta)[1] - [(cost(theta + h)[0] - cost(theta - h)[0]) / 2e-4 for h in nudges])[0]


def file(job, _):
    return timed(lambda: loadmat(job["path"]))[0]
