"""The tables of du Plessis and Yamashita's slides, and Inkcoach's reader: digits.py SUITE [OTHER_COLLECTION]"""

import sys
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import SVC

import inkcoach
from inkcoach.evaluation.cases import read_episodes
from inkcoach.features.bezier import bezier_derivatives
from inkcoach.ink import formats
from inkcoach.ink.paths import spaced, unit_box
from inkcoach.ink.strokes import as_strokes


class LSPC:
    """Sugiyama's least-squares probabilistic classifier: for each class, ridge regression on kernels at its samples."""

    def fit(self, rows, labels):
        self.classes, self.fits = np.unique(labels), []
        self.kernel = partial(rbf_kernel, gamma=4 / (rows.shape[1] * rows.var()))
        for label in self.classes:
            centres = rows[labels == label]
            basis = self.kernel(rows, centres)
            weights = np.linalg.solve(basis.T @ basis + 0.1 * np.eye(len(centres)), basis.T @ (labels == label))
            self.fits.append((centres, weights))
        return self

    def predict(self, rows):
        return self.classes[np.argmax([self.kernel(rows, centres) @ weights for centres, weights in self.fits], axis=0)]


def path_of(sample):
    """The slides fit one stroke; here the strokes are joined in writing order."""
    return spaced(np.concatenate(unit_box(as_strokes(sample.strokes))), 48)


def error(classifier, order=4, places=8):
    known, unknown = (np.array([bezier_derivatives(path, order, places).ravel() for path in each]) for each in paths)
    return f"{np.mean(classifier.fit(known, labels[0]).predict(unknown) != labels[1]):.2%}"


(episode,) = read_episodes(Path(sys.argv[1]).read_bytes(), sys.argv[1])
taught, tested = ([each.sample for each in part] for part in (episode.teach, episode.cases))
paths = [[*map(path_of, part)] for part in (taught, tested)]
labels = [np.array([sample.label for sample in part]) for part in (taught, tested)]

print("Errors of 5-NN with derivatives at 5, 8, 10 and 15 places")
for order in (3, 4, 5):
    print(f"  order {order}:", *(error(KNeighborsClassifier(5), order, places) for places in (5, 8, 10, 15)))
print("Errors at order 4 and 8 places")
classifiers = {
    "LSPC": LSPC(),
    **{f"{k}-NN": KNeighborsClassifier(k) for k in (1, 3, 5, 9)},
    "SVM, linear": SVC(kernel="linear"),
    **{f"SVM, polynomial {p}": SVC(C=10, kernel="poly", degree=p, coef0=1) for p in (2, 3, 4)},
    "SVM, Gaussian": SVC(C=10),
}
for name, classifier in classifiers.items():
    print(f"  {name:18} {error(classifier)}")

model, collections = inkcoach.train(taught), {"the test writers": tested}
for name in sys.argv[2:]:
    collections[name] = [s for s in formats.read(Path(name).read_bytes(), name).samples if s.label in model.labels]
for name, samples in collections.items():
    misses = sum(model.read(sample.strokes) != sample.label for sample in samples)
    print(f"model.read on {name}: {misses} errors of {len(samples)}, {1 - misses / len(samples):.4f} right")
