from collections import Counter

import pytest

from checkedplay.mutorere.position import all_boards, swap_colours
from checkedplay.mutorere.symmetry import all_shapes, count_shapes, images, unchanged_boards


def test_burnside_matches_sequence_a005655_of_the_oeis():
    listed = [6, 15, 46, 148, 522, 1869, 6910, 25767, 97256, 369127, 1409362, 5401698]
    assert [count_shapes(points) for points in range(4, 27, 2)] == listed


@pytest.mark.parametrize("swap", [False, True])
@pytest.mark.parametrize("points", [4, 6, 8, 10])
def test_burnside_matches_a_listing(points, swap):
    assert count_shapes(points, swap=swap) == len(all_shapes(points, swap=swap))


def test_each_term_of_the_lemma_matches_a_direct_count():
    boards = list(all_boards(8))
    rows = [[image == b for image in images(b) + images(swap_colours(b))] for b in boards]
    assert Counter(map(sum, zip(*rows, strict=True))) == unchanged_boards(8, swap=True)
