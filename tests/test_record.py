import pickle
from dataclasses import replace

from crossfoot.records.document import Place


def test_a_record_compares_hashes_and_pickles_by_value():
    place = Place(0, 3, (1, 2), 0, "4,816", "Net sales 4,816", 10, page=7)
    copy = pickle.loads(pickle.dumps(place))
    assert (copy.context, copy.page) == ("Net sales 4,816", 7)
    assert len({place, copy, replace(place, page=8), replace(place, block=4)}) == 2
