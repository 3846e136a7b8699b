"""Averages a model with one trained on from it: `python -m crossfoot.training.events.average EARLIER LATER OUT`.

A fourth argument is the later model's share, which is otherwise half.
A short run learns something new, but unsettles what was known. The mean of the weights keeps most of both.
"""

import sys
from pathlib import Path

from crossfoot.training.events.export import export
from crossfoot.training.events.recovery import network_in


def average(earlier: Path, later: Path, folder: Path, share: float = 0.5) -> None:
    net, others = network_in(earlier), network_in(later).state_dict()
    net.load_state_dict({name: weights.lerp(others[name], share) for name, weights in net.state_dict().items()})
    folder.mkdir(parents=True)
    export(net, folder)


if __name__ == "__main__":
    first, second, out, *rest = sys.argv[1:]
    average(Path(first), Path(second), Path(out), *map(float, rest))
