"""Make the clips of all that the workbook says in a language: translations/<code>/voice.mp3 and voice.json.

    pip install piper-tts transformers torch lameenc    # in an environment of its own, with Inkcoach; and espeak-ng
    python scripts/make_voice.py en

Only sentences with no clip, or a misheard one, are made. Piper's takes are made again until Whisper hears them.
A language with no Piper voice here gets eSpeak NG's, which has one take and yields to a tablet's own.
"""

import io
import json
import random
import re
import subprocess
import sys
import wave
from collections.abc import Callable
from functools import partial

import lameenc
import numpy as np
from flask import Flask
from scipy.signal import resample_poly

from inkcoach_server.languages import PoBabel
from inkcoach_server.translations import FOLDER
from inkcoach_server.views.helpers import spoken

PIPER = {"en": "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"}
CREDITS = {"en": "Piper's en_US-ljspeech-medium, fitted to the LJ Speech recordings (public domain) of Linda Johnson"}
# What the synthesisers would say wrongly: the letter A as the article, the French "plus" as "no more".
RESPELT = {
    "en": {r"^([A-Z]) ": r"\1, ", r"\btilde\b": "tilda", r"\blying line\b": "lie-ing line"},
    "fr": {r"\bplus(?=\.?$)": "plusse", r"\bY\b": "i grec", r"\bigloo\b": "iglou"},
}
RATE = 22_050  # of both synthesisers
SLOWER = 1.15  # than the voice reads to adults
TAKES = 6
HEARD_AT_ONCE = 8  # clips, shuffled, in one of Whisper's 30-second windows


def sentences(language: str) -> list[str]:
    app = Flask(__name__)
    PoBabel(app, locale_selector=lambda: language)
    with app.test_request_context():
        return spoken.sentences()


def respelt(language: str, text: str) -> str:
    for written, said in RESPELT.get(language, {}).items():
        text = re.sub(written, said, text)
    return text


def espeak(language: str, text: str) -> np.ndarray:
    said = subprocess.run(["espeak-ng", "-v", language, "-s", "140", "--stdout", text], capture_output=True)
    said.check_returncode()
    with wave.open(io.BytesIO(said.stdout)) as sound:
        return np.frombuffer(sound.readframes(sound.getnframes()), np.int16) / 2**15


def piper(language: str) -> Callable[[str], np.ndarray]:
    from huggingface_hub import hf_hub_download
    from piper import PiperVoice, SynthesisConfig

    voice = PiperVoice.load(*(hf_hub_download("rhasspy/piper-voices", PIPER[language] + end) for end in ("", ".json")))

    def say(text: str) -> np.ndarray:
        ended = text if text[-1] in ".!?" else f"{text}."
        takes = voice.synthesize(ended, SynthesisConfig(length_scale=SLOWER))
        return np.concatenate([np.pad(take.audio_float_array, (0, RATE // 5)) for take in takes])

    return say


def sounds(language: str, text: str) -> str:
    """By which B and "bee" are the same."""
    words = "\n".join(re.findall(r"[\w'’]+", text.lower()))
    said = subprocess.run(["espeak-ng", "-v", language, "-q", "--ipa"], input=words, capture_output=True, text=True)
    said.check_returncode()
    return re.sub(r"[ˈˌ\s-]", "", said.stdout)


def whisper(language: str) -> Callable[[list[np.ndarray]], str]:
    from transformers import WhisperForConditionalGeneration, WhisperProcessor

    processor = WhisperProcessor.from_pretrained("openai/whisper-base")
    model = WhisperForConditionalGeneration.from_pretrained("openai/whisper-base")

    def hear(clips: list[np.ndarray]) -> str:
        sound = resample_poly(np.concatenate([np.pad(clip, RATE // 3) for clip in clips]), 320, 441)
        features = processor(sound, sampling_rate=16_000, return_tensors="pt").input_features
        tokens = model.generate(features, language=language, max_new_tokens=120)
        return str(processor.batch_decode(tokens, skip_special_tokens=True)[0])

    return hear


def checked_takes(language: str, texts: list[str]) -> tuple[dict[str, np.ndarray], list[str]]:
    """A take of each text, and the texts of which no take was heard rightly."""
    say, tries = (piper(language), TAKES) if language in PIPER else (partial(espeak, language), 1)
    hear = whisper(language)
    takes: dict[str, np.ndarray] = {}
    left = list(texts)
    for _ in range(tries):
        random.shuffle(left)
        takes |= {text: say(respelt(language, text)) for text in left}
        groups, left = [left[start : start + HEARD_AT_ONCE] for start in range(0, len(left), HEARD_AT_ONCE)], []
        for group in groups:
            words = hear([takes[text] for text in group])
            heard = sounds(language, words)
            for text in group:
                _, found, after = heard.partition(sounds(language, text))
                if found:
                    heard = after
                else:
                    left.append(text)
                    print(f"{text!r} is not in {words!r}", flush=True)
    return takes, left


def mp3(sound: np.ndarray) -> bytes:
    loud = np.flatnonzero(np.abs(sound) > 0.01)
    sound = sound[max(loud[0] - RATE // 20, 0) : loud[-1] + RATE // 8]
    encoder = lameenc.Encoder()
    encoder.set_bit_rate(32)
    encoder.set_in_sample_rate(RATE)
    encoder.set_channels(1)
    return bytes(encoder.encode((sound * 29_000 / np.abs(sound).max()).astype(np.int16).tobytes()) + encoder.flush())


def main(language: str) -> None:
    index, bundle = FOLDER / language / "voice.json", FOLDER / language / "voice.mp3"
    before = json.loads(index.read_text("utf-8")) if index.exists() else {"places": {}, "misheard": []}
    old = bundle.read_bytes() if before["places"] else b""
    clips = {text: old[start:end] for text, (start, end) in before["places"].items() if text not in before["misheard"]}
    wanted = sentences(language)
    lacking = [text for text in wanted if text not in clips]
    takes, misheard = checked_takes(language, lacking) if lacking else ({}, [])
    clips |= {text: mp3(take) for text, take in takes.items()}
    ends = np.cumsum([len(clips[text]) for text in wanted]).tolist()
    made = {
        "credit": CREDITS.get(language, "eSpeak NG"),
        "yields": language not in PIPER,
        "misheard": sorted(misheard),
        "places": {text: [end - len(clips[text]), end] for text, end in zip(wanted, ends, strict=True)},
    }
    bundle.write_bytes(b"".join(clips[text] for text in wanted))
    index.write_text(json.dumps(made, ensure_ascii=False) + "\n", "utf-8")
    print(f"{len(wanted)} clips, {len(lacking)} of them new, in {ends[-1]:,} bytes. Misheard: {misheard}")


if __name__ == "__main__":
    main(sys.argv[1])
