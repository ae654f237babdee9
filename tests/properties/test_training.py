"""The trainer's arithmetic, against NumPy. It is reached through the stand-in for glove, which can
load and save a whole model."""

import re

import pytest

from arrays import labels
from harness import BUILD, DEVICE, need_module, run, write

WORDS = 150


@pytest.fixture
def np():
    return need_module("numpy")


def train(np, cells, parameters, sums, **settings):
    """Returns the last cost, the parameters and the sums."""
    write("vocab.txt", "\n".join(labels(WORDS)))
    lines = "".join(f"w{i} w{j} {x}\n" for i, j, x in cells)
    counts = run("kmerge", stdin=run("tally", "--denominator", 4, stdin=lines).out).out
    parameters.tofile("first")
    sums.tofile("first-sums")
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()]
    flags += ["--init-param-file=first", "--init-gradsq-file=first-sums", "--gradsq-file=sums"]
    flags += [f"--vector-size={parameters.shape[2] - 1}", "--binary=1", f"--device={DEVICE}"]
    said = run(BUILD / "glove/train-counts", *flags, stdin=counts).err
    saved = (np.fromfile(name).reshape(parameters.shape) for name in ("vectors.bin", "sums.bin"))
    return float(re.findall(r"cost: (\S+)", said)[-1]), *saved


def error_of(np, word, context, x):
    return word[:-1] @ context[:-1] + word[-1] + context[-1] - np.log(x)


@pytest.mark.parametrize("dimensions", [1, 50, 300])
def test_the_cost_of_a_model_that_is_held_still(np, dimensions):
    draw = np.random.default_rng(1)
    chosen = draw.random((WORDS, WORDS)) < draw.random((WORDS, 1))
    cells = [(i, j, draw.integers(1, 80) / 4) for i, j in zip(*chosen.nonzero())]
    first = draw.normal(0.2 / dimensions, 0.5 / dimensions**0.5, (2, WORDS, dimensions + 1))
    cost, last, _ = train(np, cells, first, np.full(first.shape, 1e30), iter=2, x_max=9, alpha=0.6)

    assert last == pytest.approx(first, abs=1e-6)
    errors = (error_of(np, first[0, i], first[1, j], x) for i, j, x in cells)
    costs = [min(1, x / 9) ** 0.6 * error**2 / 2 for (*_, x), error in zip(cells, errors)]
    assert cost == pytest.approx(np.mean(costs), rel=1e-5)


def naive_step(np, own, sums, other, x, rate, clip):
    error = error_of(np, own, other, x)
    slope = min(1, x / 100) ** 0.75 * error
    gradient = slope * other[:-1]
    gradient *= rate * min(1, clip / np.sqrt(np.mean(gradient**2)))
    step = np.append(gradient, slope) / np.sqrt(sums)
    overshoot = step[:-1] @ other[:-1] / error
    step[:-1] /= max(1, overshoot)
    own -= step
    sums[:-1] += np.mean(gradient**2)
    sums[-1] += slope**2
    return overshoot > 1


@pytest.mark.parametrize(
    ("dimensions", "clip"),
    [(1, 100), (17, 0.1), (130, 100), (300, 100), (500, 100), (600, 100), (2000, 100)],
)
def test_three_epochs_against_naive_steps(np, dimensions, clip):
    # With one cell in each row and column, the order of the steps does not matter.
    draw = np.random.default_rng(1)
    cells = [(i, j, draw.integers(1, 800) / 4) for i, j in enumerate(draw.permutation(WORDS))]
    model = draw.normal(0, dimensions**-0.5, (2, WORDS, dimensions + 1))
    sums = np.ones(model.shape) + draw.random((2, WORDS, 1))
    model[1, 0] *= 8 / np.linalg.norm(model[1, 0, :-1], keepdims=True)  # a step overshoots this
    model[1, 0, -1] = 0
    cells = [(i, j, 100 if j == 0 else x) for i, j, x in cells]
    _, found, found_sums = train(np, cells, model, sums, iter=3, eta=0.1, grad_clip=clip)

    overshoots = 0
    for i, j, x in cells * 3:
        word, context = model[0, i].copy(), model[1, j].copy()
        overshoots += naive_step(np, model[0, i], sums[0, i], context, x, 0.1, clip)
        naive_step(np, model[1, j], sums[1, j], word, x, 0.1, clip)
    assert overshoots or clip < 1
    assert abs(found - model).max() < 1e-4
    assert abs(found_sums / sums - 1).max() < 1e-4
