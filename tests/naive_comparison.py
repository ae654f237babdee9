"""What keywords and drift should compute, written the slow and obvious way.

A side is a list of samples, a sample a list of documents, and a document a list of tokens."""

import itertools
import math
from collections import Counter, defaultdict
from fractions import Fraction

import numpy
from scipy.stats import chi2, gamma


def length(documents):
    return sum(map(len, documents))


def cut(units, most):
    """Divides units, each a list of documents, into samples."""
    units = [unit for unit in units if length(unit)]
    samples, taken = [], 0
    for left in range(min(most, len(units)), 0, -1):
        share = Fraction(sum(map(length, units[taken:])), left)
        sample, size = [], 0
        for unit in units[taken : len(units) - (left - 1)]:
            if sample and size + Fraction(length(unit), 2) > share:
                break
            sample += unit
            size += length(unit)
            taken += 1
        samples.append(sample)
    return samples


def cut_to_like_lengths(own, other, most):
    """As drift cuts documents: samples are not to be under half as long as the other side's."""
    own_tokens, other_tokens = (sum(map(length, units)) for units in (own, other))
    if sum(length(unit) > 0 for unit in other) > most:
        most = min(most, max(5, 2 * most * own_tokens // other_tokens))
    return cut(own, most)


def with_q(rows):
    least = 1
    by_p = sorted(rows.values(), key=lambda row: row["p"])
    for rank in range(len(by_p), 0, -1):
        least = by_p[rank - 1]["q"] = min(least, by_p[rank - 1]["p"] * len(by_p) / rank)
    return rows


def keywords(first, second, words):
    """Each of the words, with its row of the table."""
    counts = [Counter(itertools.chain(*sample)) for sample in first + second]
    sizes = [length(sample) for sample in first + second]
    total, size_a = sum(sizes), sum(sizes[: len(first)])
    size_b = total - size_a
    rows = {}
    for word in words:
        found = [count[word] for count in counts]
        a, b = sum(found[: len(first)]), sum(found[len(first) :])
        rate = (a + b) / total
        g2 = 2 * sum(n * math.log(n / (rate * size)) for n, size in ((a, size_a), (b, size_b)) if n)
        spread = sum((n - rate * size) ** 2 for n, size in zip(found, sizes))
        by_chance = sum(rate * size * (1 - size / total) for size in sizes)
        sign = numpy.sign(a * size_b - b * size_a)
        llr = sign * max(g2, 0) / max(spread / by_chance, 1)
        ratio = math.log2(max(a, 0.5) / size_a * size_b / max(b, 0.5))
        rows[word] = {"a": a, "b": b, "logratio": ratio if ratio * sign > 0 else 0, "llr": llr}
    for row, p in zip(rows.values(), chi2.sf([abs(row["llr"]) for row in rows.values()], 1)):
        row["p"] = p
    return with_q(rows)


def contexts_in(sample, words, window):
    contexts = defaultdict(Counter)
    for tokens in sample:
        for at, word in enumerate(tokens):
            near = tokens[max(0, at - window) : at] + tokens[at + 1 : at + 1 + window]
            if word in words and (known := [token for token in near if token in words]):
                contexts[word].update(known)
    return contexts


def centred_products(deviations):
    """The dot products of different rows, shifted so that those of each row sum to 0."""
    size = len(deviations)
    apart = 1 - numpy.eye(size)
    products = deviations @ deviations.T * apart
    sums = products.sum(axis=1)
    shift = (sums[:, None] + sums) / (size - 2) - sums.sum() / ((size - 1) * (size - 2))
    return (products - shift) * apart


def pair_weights(is_first):
    """They make the mean product within each side, less twice the mean product across."""
    a, b = sum(is_first), len(is_first) - sum(is_first)
    weights = numpy.full((a + b, a + b), -1 / (a * b))
    weights[numpy.ix_(is_first, is_first)] = 1 / (a * (a - 1))
    weights[numpy.ix_(~is_first, ~is_first)] = 1 / (b * (b - 1))
    return weights * (1 - numpy.eye(a + b))


def moments_by_trying_all(products, is_first):
    """The statistic's variance and third moment, over every way of dealing out the samples."""
    places = range(len(is_first))
    deals = (numpy.isin(places, some) for some in itertools.combinations(places, sum(is_first)))
    values = numpy.array([(products * pair_weights(deal)).sum() for deal in deals])
    return values.var(), ((values - values.mean()) ** 3).mean()


def moments(products, is_first):
    """The same in closed form, from the shapes that two or three pairs of samples can make."""
    size, weights = len(is_first), pair_weights(is_first)
    variance = 2 * (products**2).sum() * (weights**2).sum() / (size * (size - 3))

    def shapes(matrix):
        cubes, triangles = (matrix**3).sum(), numpy.trace(matrix @ matrix @ matrix)
        return [  # the samples in a shape, the ways to order it, and its sum
            (2, 4, cubes),
            (3, 24, -cubes),  # a pair twice, and one that touches it
            (3, 8, triangles),
            (4, 6, 2 * cubes),  # a pair twice, and one apart
            (4, 8, 2 * cubes),  # a star
            (4, 24, cubes - triangles),  # a path
            (5, 12, 2 * triangles - 4 * cubes),  # two pairs that touch, and one apart
            (6, 1, 16 * cubes - 8 * triangles),  # three pairs apart
        ]

    return variance, sum(
        ways * ours * theirs / math.perm(size, samples)
        for (samples, ways, ours), (_, _, theirs) in zip(shapes(products), shapes(weights))
    )


def shift(means, weights, is_first):
    """Effect, low and p, from a word's mean context in each sample."""
    deviations = weights[:, None] * (means - numpy.average(means, axis=0, weights=weights))
    products = centred_products(deviations)
    statistic = (products * pair_weights(is_first)).sum()
    variance, third = moments(products, is_first)

    sides = is_first, ~is_first
    lengths = sum(
        (numpy.average(means[at], axis=0, weights=weights[at]) ** 2).sum() for at in sides
    )
    size = lengths * (math.prod(weights[at].mean() for at in sides) / weights.mean()) ** 2
    if variance <= 1e-20 * ((weights**2).sum() * (means**2).mean()) ** 2 or not size:
        return {"effect": 0, "low": 0, "p": 1}
    deviation = math.sqrt(variance)
    shape = (2 / (max(third / deviation**3, 0) + 0.25)) ** 2
    p = gamma.sf(shape + math.sqrt(shape) * statistic / deviation, shape)
    return {"effect": statistic / size, "low": (statistic - 2 * deviation) / size, "p": p}


def drift(first, second, vectors, window=5):
    """Each word that can be tested, with its row of the table. `vectors` is a dict of lists."""
    ids = {word: number for number, word in enumerate(vectors)}
    table = numpy.array(list(vectors.values()), dtype=float)

    def as_row(contexts):
        row = numpy.zeros(len(ids))
        row[[ids[word] for word in contexts]] = list(contexts.values())
        return row

    samples = [contexts_in(sample, ids, window) for sample in first + second]
    totals = numpy.array([sum(map(as_row, found.values()), as_row({})) for found in samples])
    rarity = 1e-3 / (1e-3 + totals.sum(axis=0) / max(totals.sum(), 1))
    frequencies = [Counter(itertools.chain(*itertools.chain(*side))) for side in (first, second)]

    rows = {}
    for word in vectors:
        holding = [number for number, found in enumerate(samples) if word in found]
        is_first = numpy.array(holding) < len(first)
        if min(sum(is_first), sum(~is_first)) < 5:
            continue
        own = numpy.array([as_row(samples[number][word]) for number in holding]) * rarity
        everywhere = totals[holding] * rarity
        shares = own / own.sum(axis=1)[:, None]
        means = (shares - everywhere / everywhere.sum(axis=1)[:, None]) @ table
        weights = numpy.sqrt(own.sum(axis=1))
        rows[word] = {"a": frequencies[0][word], "b": frequencies[1][word]}
        rows[word].update(shift(means, weights, is_first))

        signed = numpy.where(is_first, 1 / weights[is_first].sum(), -1 / weights[~is_first].sum())
        excess = signed * weights @ shares
        parts = excess * (table @ (signed * weights @ means))
        ranked = [at for at in numpy.argsort(-parts, kind="stable") if parts[at] > 0]
        for column, sign in ("contexts_a", 1), ("contexts_b", -1):
            chosen = [at for at in ranked if sign * excess[at] > 1e-12][:5]
            rows[word][column] = " ".join(numpy.array(list(vectors))[chosen])
    return with_q(rows)
