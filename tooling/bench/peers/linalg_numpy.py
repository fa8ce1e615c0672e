"""NumPy's side of the linear algebra comparison. Usage: linalg_numpy.py FOLDER OPERATION N BUDGET_MS

Reads A.f64 and B.f64 (n×n, by rows) from the folder, writes the result's arrays to result.f64, and prints the
median milliseconds of a call, or null if LAPACK refuses the matrix.
"""

import sys
import time

import numpy as np

folder, name, n, budget = sys.argv[1], sys.argv[2], int(sys.argv[3]), float(sys.argv[4])
A, B = (np.fromfile(f"{folder}/{part}.f64").reshape(n, n) for part in "AB")
operation = {
    "product": lambda: [A @ B],
    "inverse": lambda: [np.linalg.inv(A)],
    "solve": lambda: [np.linalg.solve(A, B[0])],
    "cholesky": lambda: [np.linalg.cholesky(A)],
    "eigen": lambda: np.linalg.eigh(A),
}[name]

try:
    np.concatenate([array.ravel() for array in operation()]).tofile(f"{folder}/result.f64")
except np.linalg.LinAlgError:
    print("null")
    sys.exit()

batch = 1000 if n < 10 else 1
times = []
end = time.perf_counter() + budget / 1000
while not times or time.perf_counter() < end:
    start = time.perf_counter()
    for _ in range(batch):
        operation()
    times.append((time.perf_counter() - start) * 1000 / batch)
print(np.median(times))
