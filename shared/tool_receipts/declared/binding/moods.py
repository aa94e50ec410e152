"""How a question is put: its tense, its modal verb, and whether it asks how or why.

These are the small words that any other question may have idly. A tool that says how many there are does not say
how many there will be, should be or can be, unless its examples ask that too.
"""

from collections.abc import Iterator

from tool_receipts.normalize.patterns import lazy_pattern

_LOOKS = "know|see|check|find|look|view|ask|hear|confirm|verify|get|track|tell|locate|access|learn|be (?:told|updated)"
_LOOKS_ZH = "帮|给|告|检?查|看|问|说|找|搜|知道|了解|确认|核|提供|显示|发我|让我|麻烦|请[问你您帮]|一[份下]"
# They are about the asking, and not about what is asked.
_COURTESY = lazy_pattern(
    r"\b(?:(?:can|could|will|would|did|do) (?:you|u|someone|anyone)(?: be able to)?|(?:you|u) (?:can|could|will)"
    rf"|(?:(?:can|could|may|will|would) (?:i|we)|(?:i|we) (?:can|could))(?: please| still)? (?:have|expect|{_LOOKS})"
    rf"|(?:needs?|wants?|wanted|have|has|able) to (?:{_LOOKS}|go|fly|travel)|(?:i|we) (?:was|were|had)"
    r"|(?:that|which|it) was|(?:was|were|did)(?=[^,;?]* again\b)|(?:should|must) (?:know|be aware))\b"
    r"|(?:^|(?<=[,;.?!]) ?|\band )(?:(?:i|we)(?:'ll| will)? )?(?:\w+ly |just |also )?(?:need|want)\b"
    rf"|(?:能不能|可不可以|能否|能够?|可以|需?要|想要?)(?=你?您?(?:{_LOOKS_ZH}|去|出差))"
    r"|(?:^|(?<=[,;。?!]))我们?(?:想要?|需?要)(?!多少|几)|[可功性智产技]能|[主重只摘纪不]要|要[求是]|[这那一等待开]会"
)
_PARTICIPLE = r"\b(?:[a-z]{2,}ed|paid|sent|done|made|sold|taken|given|seen|dealt)\b"
_MOODS = lazy_pattern(
    r"(?P<why>\b(?:why|how come)\b|为(?:什么|啥|何))"
    rf"|(?P<manner>\bhow(?= (?:is|are|was|were|will|has|have)\b(?! i know)[^,;?]*{_PARTICIPLE}"
    r"| (?:did|does)\b(?![^,;?]*\b(?:look|go|stand|do|fare|perform)\b)))"
    r"|(?P<future>\b(?:will|shall|gonna|going to(?= be| have))\b|(?<=\w)['’]ll\b|会不会|将[会要来]?|会(?![议员计]))"
    r"|(?P<past>\b(?:was|were|did|had)\b|当时|曾经|(?<![剩有])了(?=多少|几(?![点号])|多久))"
    r"|(?P<need>\b(?:need(?:s|ed)?|should|must|ought|supposed to|ha(?:ve|s) to)\b"
    r"|需不需要|要不要|该不该|应该|必须|需要?|要)"
    r"|(?P<wish>\b(?:want(?:s|ed)?|plan(?:s|ned|ning)? to)\b|想|愿意|打算|计划|准备)"
    r"|(?P<ability>\b(?:can|could|able to|may(?= i| we))\b|能不能|可不可以|能否|能够?|可以)"
    r"|(?P<oneself>\bam i\b(?! (?:allowed|entitled|owed|due|out|running|low))"
    r"|(?<![帮给诉替问])我(?=[^的们有剩够完能可了多几,;。?]+[吗么]))"
)
_OPEN = lazy_pattern(r"\b(?:what|how|who|when|where|which)\b[^,;?]*$")
_AN_AMOUNT_OR_STATE = lazy_pattern(r"\b(?:what|how)\b[^,;?]*$")
_HAS_HAPPENED = lazy_pattern(rf"did\b(?![^,;?]*\bhave\b)|(?:was|were)\b[^,;?]*{_PARTICIPLE}")


def moods_in(folded: str) -> Iterator[tuple[str, int, int]]:
    """Each with the span of its word."""
    if not _MOODS.search(folded):
        return
    text = _COURTESY.sub(lambda found: " " * len(found[0]), folded)
    for found in _MOODS.finditer(text):
        mood, at = found.lastgroup or "", found.start()
        # "Did it ship?" asks how things stand now, and "how much am I paid?" asks for an amount.
        if mood == "past" and _HAS_HAPPENED.match(text, at) and not _OPEN.search(text, 0, at):
            continue
        if mood != "oneself" or not _AN_AMOUNT_OR_STATE.search(text, 0, at):
            yield mood, at, found.end()
