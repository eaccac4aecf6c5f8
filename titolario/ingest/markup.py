"""The words of a text that was saved with the marks of HTML or Markdown in it."""

import html
import re

_BLOCKS = "p|div|br|li|ul|ol|h[1-6]|tr|table|tbody|thead|blockquote|pre|hr|center|section|article|body|html"
_INLINE = "a|b|i|u|em|strong|span|font|sub|sup|small|img|o:p|td|th"
_ATTRIBUTES = r"(?:\s[^<>]*+)?/?>"
_IS_HTML = re.compile(rf"</(?:{_BLOCKS}|{_INLINE})>|<(?:br|p) ?/?>", re.IGNORECASE)
_IS_LAID_OUT = re.compile(rf"\A\s*+<(?:!doctype|{_BLOCKS})[\s>]|<br ?/?>|</p>\s*+(?:<|\Z)", re.IGNORECASE)
_UNSEEN = re.compile(
    r"<!--.*?(?:-->|\Z)|<(head|script|style)[\s>].*?(?:</\1>|\Z)|<(?:!doctype|\?xml)[^<>]*+>",
    re.I | re.DOTALL,
)
_BLOCK_TAG = re.compile(rf"</?({_BLOCKS}){_ATTRIBUTES}", re.IGNORECASE)
_CELL_END = re.compile(r"</t[dh]>", re.IGNORECASE)
_INLINE_TAG = re.compile(rf"</?(?:{_INLINE}){_ATTRIBUTES}", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:[a-zA-Z]{2,8}|#\d{1,6}|#[xX][0-9a-fA-F]{1,5});")

LINK = re.compile(r"!?\[([^\[\]]*+)\]\(([^()\s]*+)[^()\[]{0,200}\)")
_EMPHASIS = re.compile(r"(?<![\\\w*])[*_]{1,3}(?=[^\s*_])|(?<=[^\s*_\\])[*_]{1,3}(?![\w*])|\\(?=[^\w\s])")
_CODE = re.compile(r"(?<!\w)`([^`]*+)`")
_IS_MARKDOWN = re.compile(r"\*\*\w[^*\n]{0,200}+\*\*|#(?<![^\n]#)#{0,5} \w|\\\.")
_LINE_MARKS = re.compile(r"^(?:> ?)*+(?:#{1,6} )?", re.MULTILINE)


def without_markup(text: str) -> str:
    """List marks stay: a judgment sets its parties' roles between dashes."""
    text = without_html(text)
    if not (("**" in text or "# " in text or "\\" in text) and _IS_MARKDOWN.search(text)):
        return text
    return without_emphasis(LINK.sub(r"\1", _LINE_MARKS.sub("", text)))


def without_emphasis(text: str) -> str:
    return _EMPHASIS.sub("", _CODE.sub(r"\1", text)) if any(mark in text for mark in "*_`\\") else text


def without_layout(text: str) -> str:
    """An act's words. Unless HTML lays them out, a tag among them is one that the act quotes."""
    return without_html(text, _IS_LAID_OUT)


def without_html(text: str, sign: re.Pattern[str] = _IS_HTML) -> str:
    """A parser would also drop what only looks like a tag, such as the `<<quoted words>>` of older acts."""
    if "<" in text and sign.search(text):
        text = _INLINE_TAG.sub("", _CELL_END.sub(" ", _UNSEEN.sub("", text)))
        text = _BLOCK_TAG.sub(lambda tag: "\n" if tag[1].lower() == "br" else "\n\n", text)
    return _ENTITY.sub(lambda entity: html.unescape(entity[0]), text) if "&" in text else text
