"""Averages a model with one trained on from it: `python -m crossfoot.training.events.average EARLIER LATER OUT`.

A short run learns something new, but unsettles what was known. The mean of the weights keeps most of both.
"""

import sys
from pathlib import Path

from crossfoot.training.events.export import export
from crossfoot.training.events.recovery import network_in


def average(earlier: Path, later: Path, folder: Path) -> None:
    net, others = network_in(earlier), network_in(later).state_dict()
    net.load_state_dict({name: weights.lerp(others[name], 0.5) for name, weights in net.state_dict().items()})
    folder.mkdir(parents=True)
    export(net, folder)


if __name__ == "__main__":
    average(*map(Path, sys.argv[1:4]))
