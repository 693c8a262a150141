"""The teacher's own voice: recorded in one tap, for a class or an alphabet, and played by the tablets."""

import io
import wave

import numpy as np
from playwright.sync_api import expect

from inkcoach_school.tables.lessons import Attachment
from tests.support.pages import check
from tests.support.programs import eventually
from tests.support.tablet import LISTEN, WorkbookPage

# Half a second of silence, a second's note, and silence.
MICROPHONE = """navigator.mediaDevices.getUserMedia = async () => {
  const context = new AudioContext();
  await context.resume();
  const [note, microphone] = [new OscillatorNode(context), context.createMediaStreamDestination()];
  note.connect(new GainNode(context, { gain: 0.3 })).connect(microphone);
  note.start(context.currentTime + 0.5);
  note.stop(context.currentTime + 1.5);
  return microphone.stream;
}"""


def beep():
    with wave.open(file := io.BytesIO(), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes((9000 * np.sin(np.arange(2000) / 3)).astype("<i2").tobytes())
    return file.getvalue()


def test_a_phrase_recorded_for_an_alphabet_before_any_lesson_plays_as_the_model_is_drawn(school, browser, open_page):
    teacher = school.teacher()
    classroom, alphabet = school.classroom(teacher), school.alphabet(teacher, "shapes")
    with browser.new_context(base_url=school.url, locale="en") as laptop:
        laptop.add_cookies([{"name": each.name, "value": each.value, "url": school.url} for each in teacher.cookies])
        laptop.add_init_script(MICROPHONE)
        page = laptop.new_page()
        page.goto(f"/alphabets/{alphabet.id}/attachments")
        phrase = page.locator("#card-0").get_by_role("group", name="Its phrase")
        phrase.get_by_role("button", name="Record").click()
        expect(phrase.locator("audio")).to_be_visible(timeout=40_000)
        check(page)
    with school.records() as db:
        made = db.query(Attachment).filter_by(alphabet_id=alphabet.id).one()
        with wave.open(io.BytesIO(made.content)) as sound:
            assert (made.kind, made.media_type, sound.getframerate()) == ("phrase", "audio/wav", 22_050)
            assert 0.5 < sound.getnframes() / 22_050 < 2.2
    tablet = school.tablet(classroom)
    assert tablet.get(f"/tablet/attachments/{made.id}").status_code == 404
    school.lesson(classroom, alphabet, [made.text])
    book = WorkbookPage(open_page(tablet, "/tablet"), tablet)
    book.page.add_init_script(f"({LISTEN})()")
    book.page.reload()
    book.sit(classroom.children[0])
    eventually(lambda: "audio/wav" in book.page.evaluate("Object.values(played)"))


def test_a_dictation_with_no_sound_says_so_on_the_form_until_its_word_is_recorded(school, open_page):
    teacher = school.teacher()
    path = f"/classes/{school.classroom(teacher).id}/lessons"
    form = [["kind", "dictation"], ["alphabet", "print-upper"], ["words", "cat, dog"]]

    def warning():
        return teacher.post(f"{path}/check", json=form).json()["warning"]

    assert "CAT, DOG" in warning()
    page = open_page(teacher, f"{path}/attachments")
    page.get_by_label("Words for a later lesson").fill("cat")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="cat")).to_be_visible()
    expect(page.get_by_text("can record only")).to_be_visible()
    word = page.get_by_role("group", name="The word")
    word.locator("[type=file]").set_input_files({"name": "cat.wav", "mimeType": "audio/wav", "buffer": beep()})
    expect(word.locator("audio")).to_be_visible()
    assert "picture: DOG." in warning()
    word.get_by_role("button", name="Remove the sound").click()
    expect(word.locator("audio")).to_have_count(0)
    assert "CAT, DOG" in warning()
