"""Finds keys in a sorted table, several times as fast as a binary search."""

import numpy as np

from spamdesk.bayes.batch import Keys, Rows

MISSING = -1
_SLOTS_A_KEY = 2
_PROBES = 3


class KeyIndex:
    """Keys are hashes, spread evenly, so a key's leading bits say nearly where it stands."""

    def __init__(self, keys: Keys) -> None:
        # A closing key, which is no row of the table, ends every search.
        self._keys = np.append(keys, np.uint64(np.iinfo(np.uint64).max))
        bits = (_SLOTS_A_KEY * len(keys) + 1).bit_length()
        self._shift = np.uint64(max(int(keys.max(initial=0)).bit_length() - bits, 1))
        in_slot = np.bincount((keys >> self._shift).view(np.intp), minlength=1)
        self._first_rows = np.zeros(len(in_slot) + 1, np.int32)
        np.cumsum(in_slot, out=self._first_rows[1:])

    def rows(self, wanted: Keys) -> Rows:
        """Each key's row, or `MISSING`."""
        rows = self._first_rows.take((wanted >> self._shift).view(np.intp), mode="clip").astype(np.intp)
        found = self._keys.take(rows)
        behind = np.flatnonzero(found < wanted)
        for probe in range(_PROBES + 1):
            sought = wanted.take(behind)
            further = rows.take(behind) + 1 if probe < _PROBES else self._keys.searchsorted(sought)
            rows[behind] = further
            found[behind] = reached = self._keys.take(further)
            behind = behind.compress(reached < sought)
        np.putmask(rows, (found != wanted) | (rows == len(self._keys) - 1), MISSING)
        return rows
