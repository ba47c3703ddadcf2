"""Replays recorded sweeps under our search, random search and Optuna's TPE; fails on a miss.

Usage: search_benchmark.py PROGRAMS [FOLDER OF SWEEPS]
"""

import json
import subprocess
import sys
from pathlib import Path
from statistics import median

import numpy as np
import optuna

NEAR = 1.03
SEEDS = 20
MOST_SHARE = 0.1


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


def main() -> int:
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    folder = Path(sys.argv[2]) if len(sys.argv) > 2 else Path(__file__).with_name("sweeps")
    print("| Sweep | Plans | Near the best | Guided | Random | Optuna's TPE |")
    print("|---|--:|--:|--:|--:|--:|")
    passes = True
    for file in sorted(folder.glob("*.jsonl")):
        head, *rows = map(json.loads, file.read_text().splitlines())
        times = np.array([row[0] for row in rows])
        knobs = {name: [row[3 + i] for row in rows] for i, name in enumerate(head["knobs"])}
        ours = json.loads(subprocess.check_output([Path(sys.argv[1], "search-benchmark"), file]))
        tpe = median(tpe_trials(times, knobs, seed) for seed in range(SEEDS))
        guided = ours["guided"]
        meets = guided <= MOST_SHARE * len(rows) and guided < min(ours["random"], tpe)
        near = (times <= times.min() * NEAR).sum()
        cells = [file.stem.title(), len(rows), near, guided, ours["random"], tpe]
        print("|", " | ".join(map(str, cells)), "|" if meets else "| MISSED", flush=True)
        passes &= meets
    return 0 if passes else 1


if __name__ == "__main__":
    sys.exit(main())
