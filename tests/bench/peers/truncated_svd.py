"""The peers of svd, at their defaults: truncated_svd.py scipy|sklearn|torch NPZ K > result

The result is the singular values, one a line, and then the word vectors as raw floats.
"""

import sys

import numpy as np
import scipy.sparse


def with_scipy(matrix: scipy.sparse.csr_matrix, k: int) -> tuple[np.ndarray, np.ndarray]:
    from scipy.sparse.linalg import svds

    left, values, _ = svds(matrix, k, return_singular_vectors="u")
    return left[:, ::-1], values[::-1]


def with_sklearn(matrix: scipy.sparse.csr_matrix, k: int) -> tuple[np.ndarray, np.ndarray]:
    from sklearn.utils.extmath import randomized_svd

    return randomized_svd(matrix, k, random_state=0)[:2]


def with_torch(matrix: scipy.sparse.csr_matrix, k: int) -> tuple[np.ndarray, np.ndarray]:
    import torch

    parts = (torch.from_numpy(part).cuda() for part in (matrix.indptr, matrix.indices, matrix.data))
    left, values, _ = torch.svd_lowrank(torch.sparse_csr_tensor(*parts, matrix.shape), q=k + 10)
    return left[:, :k].cpu().numpy(), values[:k].cpu().numpy()


def main(peer: str, path: str, k: int) -> None:
    method = {"scipy": with_scipy, "sklearn": with_sklearn, "torch": with_torch}[peer]
    left, values = method(scipy.sparse.load_npz(path), k)
    print(*values, sep="\n", flush=True)
    sys.stdout.buffer.write(np.ascontiguousarray(left * np.sqrt(values)).data)


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], int(sys.argv[3]))
