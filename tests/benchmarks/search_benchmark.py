"""Replays recorded sweeps under our search, random search and Optuna's TPE; fails on a miss.

Usage: search_benchmark.py PROGRAMS

The strategy was developed on `sweeps`, so only `held_out_sweeps` says how it does on a new
workload. There, by geometric mean, it must need fewer trials than both others.
"""

import json
import subprocess
import sys
from pathlib import Path
from statistics import geometric_mean, median

import numpy as np
import optuna

NEAR = 1.03
SEEDS = 20


def tpe_trials(times: np.ndarray, knobs: dict[str, list[int | str]], seed: int) -> int:
    """Distinct Plans tried until one is near the best.

    TPE knows nothing of illegal or duplicate configs, so it is not charged for them: each proposal
    becomes the nearest Plan that has not been tried.
    """
    values = {name: sorted(set(column)) for name, column in knobs.items() if len(set(column)) > 1}
    ranks = np.array([[values[name].index(value) for value in knobs[name]] for name in values]).T
    named = np.array([isinstance(choices[0], str) for choices in values.values()])
    spaces = {
        name: optuna.distributions.CategoricalDistribution(range(len(choices)))
        if is_named
        else optuna.distributions.IntDistribution(0, len(choices) - 1)
        for (name, choices), is_named in zip(values.items(), named, strict=True)
    }
    study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=seed))
    tried = [0]
    while times[tried[-1]] > times.min() * NEAR:
        point = dict(zip(values, map(int, ranks[tried[-1]]), strict=True))
        cost = float(np.log(times[tried[-1]]))
        study.add_trial(optuna.trial.create_trial(params=point, distributions=spaces, value=cost))
        proposal = study.ask(spaces)
        study.tell(proposal, state=optuna.trial.TrialState.FAIL)
        apart = np.abs(ranks - [proposal.params[name] for name in values])
        distances = np.where(named, 4 * np.sign(apart), apart).sum(axis=1)
        distances[tried] = np.iinfo(distances.dtype).max
        tried.append(int(distances.argmin()))
    return len(tried)


def print_table(folder: Path) -> list[float]:
    """Returns the geometric means of the guided search, random search and TPE."""
    print(f"\n{folder.name}:")
    print("| Sweep | Plans | Near the best | Guided | Random | Optuna's TPE |")
    print("|---|--:|--:|--:|--:|--:|")
    table = []
    for file in sorted(folder.glob("*.jsonl")):
        head, *rows = map(json.loads, file.read_text().splitlines())
        times = np.array([row[0] for row in rows])
        knobs = {name: [row[3 + i] for row in rows] for i, name in enumerate(head["knobs"])}
        ours = json.loads(subprocess.check_output([Path(sys.argv[1], "search-benchmark"), file]))
        tpe = [tpe_trials(times, knobs, seed) for seed in range(SEEDS)]
        counts = [ours["guided"], ours["random"], tpe]
        table.append([median(seeds) for seeds in counts])
        near = (times <= times.min() * NEAR).sum()
        cells = [f"{median(seeds):g} ({min(seeds):g} to {max(seeds):g})" for seeds in counts]
        print(
            "|", " | ".join(map(str, [head["workload"], len(rows), near, *cells])), "|", flush=True
        )
    means = [geometric_mean(column) for column in zip(*table, strict=True)]
    print("| Geometric mean | | |", " | ".join(f"{mean:.1f}" for mean in means), "|")
    return means


def main() -> int:
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    print_table(Path(__file__).with_name("sweeps"))
    guided, *others = print_table(Path(__file__).with_name("held_out_sweeps"))
    return 0 if guided < min(others) else 1


if __name__ == "__main__":
    sys.exit(main())
