from tool_receipts.normalize.wordlists import phrase_key, read_word_list


def test_a_word_list_has_sections_comments_and_alternatives(tmp_path):
    file = tmp_path / "words.txt"
    file.write_text("# A comment.\n[weather rain] rain(y|), (带|拿)伞\ndrizzle\n\n[plain]\nthe\n", "utf-8")
    assert list(read_word_list(file)) == [
        ("weather", "rain", ["rainy", "rain", "带伞", "拿伞", "drizzle"]),
        ("plain", "", ["the"]),
    ]


def test_spacing_dots_and_hyphens_make_no_difference_to_a_phrase():
    assert phrase_key("u.s.  dollar") == phrase_key("u s-dollar")
