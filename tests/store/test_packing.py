"""The blobs of a list are stored data."""

from compression import zstd

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from friendprint.store.accounts import packing
from friendprint.store.accounts.friend_rows import NO_FOLLOWERS, NOT_FETCHED, FriendRows, distinct

LISTED_AT = 1_798_885_128.9786804
IDS = "01ff00 000100 000000 000000 000001 000000 000000 000000"
DATA = "1d0120 000001 000000 000000" + "000000000000e03f 0000000000000000 00000000000000c0"


def test_the_form_of_the_blobs_never_changes():
    ids, values, times = [1, 512, 512 + 2**32], [-3, NO_FOLLOWERS, 256], [100.5, 100, 98]
    read = packing.unpack_ids(zstd.compress(bytes.fromhex(IDS)))
    rows = packing.unpack_data(read, zstd.compress(bytes.fromhex(DATA)), 100)
    assert (rows.ids.tolist(), rows.values.tolist(), rows.times.tolist()) == (ids, values, times)
    assert zstd.decompress(packing.pack_ids(rows.ids)) == bytes.fromhex(IDS)
    assert zstd.decompress(packing.pack_data(rows, 100)) == bytes.fromhex(DATA)


@given(
    st.dictionaries(
        st.integers(1, 2**63 - 1),
        st.tuples(st.integers(NOT_FETCHED, 2**31 - 1), st.just(0.0) | st.floats(1e9, 3e9)),
    )
)
def test_any_list_comes_back_exactly(friends):
    ids = distinct(list(friends))
    values, times = ([friends[each][part] for each in ids.tolist()] for part in (0, 1))
    data = packing.pack_data(FriendRows(ids, np.array(values, np.int32), np.array(times)), LISTED_AT)
    rows = packing.unpack_data(packing.unpack_ids(packing.pack_ids(ids)), data, LISTED_AT)
    assert (rows.ids.tolist(), rows.values.tolist(), rows.times.tolist()) == (sorted(friends), values, times)
