"""Loading and timing, as src/tasks/measure.ts does them for Tenfold."""
import re
import sys
import time

import numpy as np


def load(files, dtype=None):
    X = np.fromfile(files["X"], files["dtype"]).reshape(files["shape"])
    if "oneHot" in files:
        from scipy.sparse import csr_matrix

        starts = np.arange(0, X.size + 1, X.shape[1], dtype=np.int32)
        X = csr_matrix((np.ones(X.size), X.ravel(), starts), (len(X), files["oneHot"]))
    return X.astype(dtype or X.dtype, copy=False), np.fromfile(files["y"], np.uint8).astype(np.int64)


def timed(work):
    started = time.perf_counter()
    value = work()
    seconds = time.perf_counter() - started
    peak = 1024 * int(re.search(r"VmHWM:\s*(\d+)", open("/proc/self/status").read())[1]) if sys.platform == "linux" else None
    return {"seconds": seconds, "peakBytes": peak}, value
