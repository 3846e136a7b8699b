import pickle
from array import array
from dataclasses import replace

from crossfoot.readers.pdf.page import Frame, Span
from crossfoot.records.document import Anchor, Box, Place, Run, SheetCell, Slide


def test_a_record_compares_hashes_and_pickles_by_value():
    place = Place(0, 3, (1, 2), 0, "4,816", "Net sales 4,816", 10, page=7)
    copy = pickle.loads(pickle.dumps(place))
    assert (copy.context, copy.page) == ("Net sales 4,816", 7)
    assert len({place, copy, replace(place, page=8), replace(place, block=4)}) == 2


def test_anchors_and_spans_come_back_from_a_pickle_with_their_kinds():
    origins = Box(7, 72.0, 500.5, 96.25, 510.0), Run("document", 3, 10, 15), SheetCell("Sales", "B4"), Slide(2)
    edges = array("f", [72, 77.5]), array("f", [77.5, 83])
    sent = [Span("48", 72, 83, 300, 10, True, False, *edges, Frame(7, 0, 0, 0, 595, 842))]
    sent += [Anchor(10, 15, origin) for origin in origins]
    assert repr(pickle.loads(pickle.dumps(sent))) == repr(sent)
