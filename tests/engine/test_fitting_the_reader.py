"""The ink that the reader is fitted to. The fit itself needs PyTorch, which is not installed."""

import numpy as np

from fitting.reader import setting, writing
from fitting.reader.childlike import varied
from inkcoach.reading.fitted import ctc, latin, network
from inkcoach.reading.fitted.frames import frames_of


def test_the_shipped_weights_read_most_of_the_childlike_ink_that_is_set_for_them():
    rng, forms = np.random.default_rng(1), setting.forms_of("print")
    printer = setting.Printer([(label, own[0]) for label, own in forms.items() if label.isalnum()])
    hands = setting.joined(printer, rng)
    written = [printer.write(rng) for _ in range(30)] + [next(hands) for _ in range(30)]
    right = 0
    for text, path in writing.examples(written, several_lines=False):
        chances = network.chances("latin", frames_of(varied(path, rng, childlike=True))[0])
        right += "".join(latin.SIGNS[sign] for sign in ctc.likeliest_strings(chances)[0]) == text
    assert right > len(written) / 2
