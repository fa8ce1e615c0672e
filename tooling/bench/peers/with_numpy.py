import numpy as np
from threadpoolctl import threadpool_limits as use_threads

from measure import timed


def file(job, _):
    path = job["path"]
    return timed(lambda: np.load(path) if path.endswith(".npy") else np.fromfile(path, np.uint8, offset=16).reshape(-1, 784))[0]
