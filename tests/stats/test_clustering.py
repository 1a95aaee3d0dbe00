import numpy as np

from rnafate.stats.clustering import cluster, newick, robinson_foulds


def tree(*pairs):
    return np.array([[*pair, height, 0] for height, pair in enumerate(pairs, 1)], float)


def test_distance_counts_splits_and_ignores_the_root():
    balanced = tree((0, 1), (2, 3), (4, 5))
    assert robinson_foulds(balanced, tree((0, 1), (4, 2), (5, 3))) == 0
    assert robinson_foulds(balanced, tree((0, 2), (1, 3), (4, 5))) == 2


def test_newick_quotes_odd_names_and_gives_branch_lengths():
    text = newick(tree((0, 1), (3, 2)), ["a", "b", "5' (cap)"])
    assert text == "((a:1.0000,b:1.0000):1.0000,'5'' (cap)':2.0000);"


def test_columns_that_share_rows_join_first_and_an_empty_one_last():
    merges = cluster(np.array([[1, 0, 1, 1], [1, 0, 0, 1], [0, 0, 1, 0.0]]))
    assert merges[:, :2].tolist() == [[0, 3], [2, 4], [1, 5]]
    assert np.allclose(merges[:, 2], [0, 0.5, 1])
