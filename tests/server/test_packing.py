import gzip
import json
from decimal import Decimal

import pytest
from server.running import EXAMPLES

from crossfoot.pipeline import check
from crossfoot.server.packing import Packer, UnreadableError


def test_a_result_comes_back_whole():
    result, packer = check(EXAMPLES / "bond-prospectus.docx", workers=1), Packer()
    read = packer.unpack(packer.pack(result))
    assert read == result
    assert read.documents[0].content == result.documents[0].content
    assert [repr(finding.check) for finding in read.checks] == [repr(finding.check) for finding in result.checks]


def test_an_object_that_was_shared_still_is():
    shared = [Decimal("1.50"), {(1, 2): None}, "\ud800"]
    first, second = Packer().unpack(Packer().pack((shared, shared)))
    assert (repr(first), first is second) == (repr(shared), True)


@pytest.mark.parametrize("rows", [[["builtins.print", "x"]], [["tuple", [5]]], [["Decimal", "x"]], [], {"a": 1}, 7])
def test_nothing_but_records_is_built(rows):
    with pytest.raises(UnreadableError):
        Packer().unpack(gzip.compress(json.dumps(rows).encode()))
