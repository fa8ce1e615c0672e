import torch
from torch import nn

from measure import load, timed

use_threads = torch.set_num_threads


def ladders(_):
    return [[{"rate": rate, "fused": 1} for rate in (1e-3, 2e-3)]]


def network(job, settings):
    X, y = map(torch.from_numpy, load(job["data"], "float32"))
    sizes = [X.shape[1], *job["hidden"], int(y.max()) + 1]
    torch.manual_seed(0)
    model = nn.Sequential(*[part for pair in zip(sizes, sizes[1:]) for part in (nn.Linear(*pair), nn.ReLU())][:-1])
    # The first optimiser imports much of PyTorch, so it is made before the clock starts.
    adam = torch.optim.Adam(model.parameters(), settings["rate"], fused=bool(settings["fused"]))
    torch.set_flush_denormal(True)

    def fit():
        for _ in range(job["epochs"]):
            for rows in torch.randperm(len(X)).split(job["batch"]):
                adam.zero_grad()
                nn.functional.cross_entropy(model(X.index_select(0, rows)), y[rows]).backward()
                adam.step()

    result, _ = timed(fit)
    if "test" in job:
        X, y = map(torch.from_numpy, load(job["test"]))
    return {**result, "accuracy": (model(X).argmax(1) == y).double().mean().item()}
