"""The sheet of several lines, and the answer that is neither right nor wrong."""

from playwright.sync_api import expect

from tests.support.sheets import doubtful


def test_a_sentence_has_four_ruled_lines_and_a_word_in_doubt_is_thanked(begin):
    emma = begin(["I am six."], "sentences", "print", help="copy")
    expect(emma.page.locator("#under .guides")).to_have_count(4)
    assert emma.write() in ("good", "very-good")

    noah = begin(["pen", "cat"], "dictation", "print")
    noah.draw(doubtful())
    assert noah.hand_in() == "unmarked"
    expect(noah.page.locator("#over > *")).to_have_count(0)
    noah.go_on()
    assert noah.asked == ("dictation", "cat", "memory")
