import pandas
from pyarrow import set_cpu_count as use_threads

from measure import timed


def ladders(_):
    return [[{"engine": engine}] for engine in ("pyarrow", "c")]


def file(job, settings):
    return timed(lambda: pandas.read_csv(job["path"], engine=settings["engine"]).to_numpy())[0]
