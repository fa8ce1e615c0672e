"""A peer's side of one job (src/job.ts). With settings it runs the job; without, it searches for the best.

A peer module has a function for each task, and may have `ladders(job)`: lists of settings, each from the
cheapest to the most exact.
"""
import importlib
import json
import os
import signal
import sys
import warnings

MODULES = {
    "NumPy": "with_numpy",
    "pandas": "with_pandas",
    "SciPy": "with_scipy",
    "scikit-learn": "with_sklearn",
    "PyTorch": "with_torch",
    "PaddleOCR": "with_paddle",
}


class TooSlow(Exception):
    pass


def give_up(*_):
    raise TooSlow


def good_enough(result, job):
    return result.get("cost", 0) <= job.get("maxCost", float("inf")) and result.get("accuracy", 1) >= job.get("minAccuracy", 0)


def run(module, job, settings):
    module.use_threads(settings["threads"])
    return getattr(module, job["task"])(job, settings)


def search(module, job):
    """The first good enough rung of each ladder, then the fastest of those on one thread."""
    best, best_seconds, last = None, float("inf"), None
    signal.signal(signal.SIGALRM, give_up)

    def climb(ladder):
        nonlocal best, best_seconds, last
        for last in ladder:
            signal.setitimer(signal.ITIMER_REAL, min(600, 1.5 * best_seconds + 2))
            try:
                result = run(module, job, last)
                if result["seconds"] < 0.2:
                    result = min([result, *(run(module, job, last) for _ in range(2))], key=lambda r: r["seconds"])
            except (TooSlow, MemoryError):
                return
            finally:
                signal.setitimer(signal.ITIMER_REAL, 0)
            if result["seconds"] > best_seconds:
                return
            if good_enough(result, job):
                best, best_seconds = last, result["seconds"]
                return

    for ladder in getattr(module, "ladders", lambda _: [[{}]])(job):
        climb([{**settings, "threads": os.cpu_count()} for settings in ladder])
    if best:
        climb([{**best, "threads": 1}])
    return best or last


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    request = json.loads(sys.argv[1])
    peer = importlib.import_module(MODULES[request["peer"]])
    settings = request.get("settings")
    print(json.dumps(run(peer, request["job"], settings) if settings else search(peer, request["job"])))
