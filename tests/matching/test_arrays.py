import numpy as np
import pytest

from crossfoot.matching.arrays import look_up


@pytest.mark.parametrize("reach", [3, 1000, 2**62])
@pytest.mark.parametrize("count", [0, 1, 2, 700])
def test_a_look_up_finds_the_first_of_each_key_and_nothing_else(count, reach):
    rng = np.random.default_rng(count)
    keys = np.sort(rng.integers(-reach, reach, count))
    wanted = np.append(rng.permutation(keys), rng.integers(-reach, reach, 500))
    firsts = {key: at for at, key in reversed(list(enumerate(keys.tolist())))}
    assert look_up(keys, np.arange(count), wanted, -1).tolist() == [firsts.get(key, -1) for key in wanted.tolist()]
