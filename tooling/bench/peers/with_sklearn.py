import numpy as np
from scipy.special import logsumexp
from sklearn.linear_model import LogisticRegression, LogisticRegressionCV
from sklearn.multiclass import OneVsRestClassifier
from sklearn.neural_network import MLPClassifier
from threadpoolctl import threadpool_limits as use_threads

from measure import load, timed

TOLERANCES = [1e-2, 3e-3, 1e-3, 3e-4, 1e-4, 3e-5, 1e-5, 3e-6, 1e-6, 3e-7, 1e-7, 1e-8]

# Newton-Cholesky factors a matrix with a row for each parameter, in a call that cannot be interrupted.
CHOLESKY_LIMIT = 2500


def ladders(job):
    if job["task"] == "cv":
        return [[{"solver": solver, "dtype": "float32"}] for solver in ("newton-cg", "lbfgs")]
    if job["task"] == "network":
        return [[{"dtype": "float32", "rate": rate} for rate in (1e-3, 2e-3)]]
    if job["task"] == "table":
        return [[{"solver": s, "tol": t} for t in TOLERANCES] for s in ("newton-cg", "lbfgs", "liblinear")]
    if job["task"] != "logistic":
        return [[{}]]
    classes = len(set(np.fromfile(job["data"]["y"], np.uint8)))
    size = job["data"].get("oneHot", job["data"]["shape"][1]) * (1 if job["model"] == "ova" or classes == 2 else classes)
    solvers = ["newton-cg", "lbfgs"] + ["newton-cholesky"] * (size <= CHOLESKY_LIMIT)
    if "oneHot" in job["data"]:
        solvers += ["liblinear"]
    if job.get("l1Ratio"):
        solvers = ["liblinear"] * (job["l1Ratio"] == 1) + ["saga"]
    return [[{"solver": s, "dtype": d, "tol": t} for t in TOLERANCES] for d in ("float32", "float64") for s in solvers]


def logistic(job, settings):
    X, y = load(job["data"], settings["dtype"])
    ratio = job.get("l1Ratio", 0)
    model = LogisticRegression(C=1 / job["lambda"], l1_ratio=ratio, solver=settings["solver"], tol=settings["tol"], max_iter=100_000)
    result, model = timed(lambda: (OneVsRestClassifier(model) if job["model"] == "ova" else model).fit(X, y))
    parts = getattr(model, "estimators_", [model])
    W = np.vstack([part.coef_ for part in parts]).astype(float)
    Z = X.astype(float) @ W.T + np.concatenate([part.intercept_ for part in parts])
    if len(W) == 1:
        Z = np.column_stack([np.zeros(len(Z)), Z])
    norms = np.logaddexp(0, Z) if job["model"] == "ova" else logsumexp(Z, 1)
    loss = norms.sum() - Z[np.arange(len(y)), y].sum()
    return {**result, "cost": (loss + job["lambda"] * ((1 - ratio) / 2 * np.vdot(W, W) + ratio * abs(W).sum())) / len(y)}


def table(job, settings):
    """Imported here, so that no other task's memory counts them."""
    import pandas
    from sklearn.compose import make_column_selector, make_column_transformer
    from sklearn.impute import SimpleImputer
    from sklearn.model_selection import cross_val_predict
    from sklearn.pipeline import make_pipeline
    from sklearn.preprocessing import OneHotEncoder, StandardScaler

    def work():
        X = pandas.read_csv(job["path"], engine="pyarrow")
        y = (X.pop("label") == "yes").to_numpy()
        numbers = make_pipeline(SimpleImputer(strategy="median", add_indicator=True), StandardScaler())
        columns = make_column_transformer((numbers, make_column_selector(dtype_include="number")), remainder=OneHotEncoder(handle_unknown="ignore"))
        model = make_pipeline(columns, LogisticRegression(solver=settings["solver"], tol=settings["tol"], max_iter=10_000))
        model.fit(X, y)
        return np.mean(cross_val_predict(model, X, y) == y)

    result, accuracy = timed(work)
    return {**result, "accuracy": accuracy}


def cv(job, settings):
    X, y = load(job["data"], settings["dtype"])
    model = LogisticRegressionCV(Cs=10, cv=5, scoring="neg_log_loss", solver=settings["solver"], max_iter=1000)
    result, _ = timed(lambda: model.fit(X, y))
    return {**result, "accuracy": np.mean(model.predict(X) == y)}


def network(job, settings):
    X, y = load(job["data"], settings["dtype"])
    model = MLPClassifier(job["hidden"], batch_size=job["batch"], max_iter=job["epochs"], learning_rate_init=settings["rate"], random_state=0)
    result, _ = timed(lambda: model.fit(X, y))
    return {**result, "accuracy": model.score(*(load(job["test"]) if "test" in job else (X, y)))}


def predict(job, _):
    X, y = load(job["data"])
    model = MLPClassifier(job["hidden"], activation="logistic", max_iter=1).fit(X[:5000], y[:5000])
    batch, calls = X[: job["rows"]], -(-5000 // job["rows"])
    result, _ = timed(lambda: [model.predict(batch) for _ in range(calls)])
    return {**result, "seconds": result["seconds"] / calls}
