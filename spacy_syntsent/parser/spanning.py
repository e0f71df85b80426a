"""Best trees from arc scores, by the Chu-Liu-Edmonds algorithm.

`scores[i, j]` is the score of word j as the head of word i, and `scores[i, i]` that of word i as
a root. All are finite. In a result, a root is its own head.
"""

import numpy as np


def best_forest(scores: np.ndarray) -> list[int]:
    """The acyclic heads with the highest total, with any number of roots.

    Each word follows its best head until the path meets itself. That cycle becomes one node, whose
    score for an outside head is the least that any member loses by taking it. Unlike the textbook
    version, this one neither recurses nor copies the matrix, so it costs O(n²) in all.
    """
    n = len(scores)
    best: list[int] = scores.argmax(axis=1).tolist()
    # Nodes 0..n-1 are words and later ones are cycles. Each has one arc that leaves it.
    arcs = list(enumerate(best))
    outer = list(range(n))  # the outermost node around each word
    around: dict[int, int] = {}  # the cycle that directly holds a node
    cycles: dict[int, tuple[np.ndarray, np.ndarray, list[int]]] = {}
    rooted: set[int] = set()
    for word in range(n):
        path: dict[int, None] = {}
        node = outer[word]
        while node not in rooted:
            if node in path:
                members = [path.popitem()[0]]
                while members[-1] != node:
                    members.append(path.popitem()[0])
                node = len(arcs)
                gains, takers, words = cycles[node] = _contract(scores, members, cycles)
                around.update(dict.fromkeys(members, node))
                for inner in words:
                    outer[inner] = node
                head = int(gains.argmax())
                taker = int(takers[head])
                arcs.append((taker, taker if head == n else head))
            path[node] = None
            dependent, head = arcs[node]
            if dependent == head:
                break
            node = outer[head]
        rooted.update(path)
    # An arc that leaves a cycle replaces the arcs of all the nodes that it starts in.
    replaced: set[int] = set()
    for node in range(len(arcs) - 1, n - 1, -1):
        if node not in replaced:
            inner, best[arcs[node][0]] = arcs[node]
            while inner != node:
                replaced.add(inner)
                inner = around[inner]
    return best


def _contract(
    scores: np.ndarray,
    members: list[int],
    cycles: dict[int, tuple[np.ndarray, np.ndarray, list[int]]],
) -> tuple[np.ndarray, np.ndarray, list[int]]:
    """A cycle's score for each head (last, for being a root), who would take it, and its words."""
    n = len(scores)
    gains = np.empty((len(members), n + 1))
    takers = np.empty((len(members), n + 1), dtype=np.intp)
    words = []
    for row, member in enumerate(members):
        if member < n:
            gains[row, :n], gains[row, n] = scores[member], scores[member, member]
            takers[row] = member
            words.append(member)
        else:
            gains[row], takers[row], inner = cycles.pop(member)
            words += inner
    gains -= gains.max(axis=1, keepdims=True)
    choice = gains.argmax(axis=0), np.arange(n + 1)
    merged = gains[choice]
    merged[words] = -np.inf
    return merged, takers[choice], words


def best_tree(scores: np.ndarray) -> list[int]:
    """The acyclic heads with the highest total that have exactly one root."""
    n = len(scores)
    # A toll on roots, above all that a root can gain, leaves only the one that a tree must have.
    tolled = scores.astype(np.float64)
    tolled.flat[:: n + 1] -= 1 + n * (tolled.max() - tolled.min())
    if n > 1:
        # That search contracts the whole sentence. The likeliest root is far quicker to try, and
        # is right if no other could do better even were its words to form no cycle.
        attached = tolled.max(axis=1)
        gains = scores.diagonal() - attached
        second, root = gains.argsort()[-2:]
        trial = tolled.copy()
        trial[root, root] = attached[root] + 1
        heads = best_forest(trial)
        if scores[np.arange(n), heads].sum(dtype=np.float64) >= attached.sum() + gains[second]:
            return heads
    return best_forest(tolled)
