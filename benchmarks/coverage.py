"""How often each kind of interval holds the truth, in simulation. The target is 93% to 97%.

Usage: python -m benchmarks.coverage [--trials N]

The truth is scikit-learn's figure on two million rows of the same population.
"""

import argparse

import pandas as pd

from tests.predictions.simulation import Setting, coverage

SETTINGS = {
    "100 positives": Setting(1000, 1.5),
    "100, strong model": Setting(1000, 2.5),
    "100, in units of 2": Setting(1000, 1.5, per_unit=2),
    "400, in units of 5": Setting(4000, 1.5, per_unit=5),
    "150, in units of 5, nearly perfect": Setting(1500, 3.5, per_unit=5),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=2000)
    trials = parser.parse_args().trials
    table = pd.DataFrame({name: coverage(own, trials) for name, own in SETTINGS.items()})
    print(f"| Interval | {' | '.join(table)} |\n|---|{'--:|' * table.shape[1]}")
    for name, row in table.iterrows():
        print(f"| {name} | {' | '.join(f'{share:.1%}' for share in row)} |")


if __name__ == "__main__":
    main()
