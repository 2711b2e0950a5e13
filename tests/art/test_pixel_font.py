from string import printable

from game.art import pixel_font

LETTERS = printable.strip() + "àèéìòùÀÈÉÌÒÙñçüîß"


def test_every_letter_is_drawn_and_unlike_the_rest():
    masks = [pixel_font.line(letter) for letter in LETTERS]
    assert pixel_font.has_glyphs(LETTERS) and all(mask.bounds() for mask in masks)
    assert len(set(masks)) == len(LETTERS)


def test_a_line_is_as_wide_as_it_is_measured():
    assert pixel_font.line(LETTERS).bounds()[2] == pixel_font.width(LETTERS) - 1


def test_what_it_cannot_spell_is_left_to_the_plain_face():
    assert not any(map(pixel_font.has_glyphs, ["Ωmega", "ø", "ệ", "日本"]))
