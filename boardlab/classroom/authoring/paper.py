"""A page that prints well, and needs no other file."""

from boardlab.classroom.markup import Content, Html, tag

_STYLE = """
@page { margin: 14mm; }
body { max-width: 48em; margin: 2em auto; padding: 0 1em; background: #fff; color: #111;
  font: 11pt/1.45 system-ui, sans-serif; }
@media print { body { max-width: none; margin: 0; padding: 0; font-size: 10pt; } }
h1 { margin: 0 0 .4em; font-size: 1.5em; }
h2 { margin: 1.1em 0 .3em; font-size: 1.15em; break-after: avoid; }
p, ul, ol, table { margin: .45em 0; }
li, tr { break-inside: avoid; }
table { border-collapse: collapse; }
th, td { padding: .1em .5em; border: 1px solid #aaa; }
pre, .box { padding: .3em .8em; background: #f2f3f5; white-space: pre-wrap; }
.box { white-space: normal; }
.small { color: #555; font-size: .9em; }
.side { display: flex; gap: 1em; align-items: flex-start; }
.blank { width: 100%; font-size: .9em; text-align: center; }
.blank td { height: 1.6em; }
.blank td:first-child { width: 1.6em; color: #555; }
.room { height: 6.5em; }
.turn { break-before: page; }
"""


def page(lang: str, title: str, *body: Content) -> str:
    head = [tag("meta", charset="utf-8"), tag("title", title), tag("style", Html(_STYLE))]
    whole = tag("html", tag("head", head), tag("body", tag("h1", title), body), lang=lang)
    # A line for each part keeps a change to one of them small in a diff.
    return "<!doctype html>\n" + whole.replace("<h2", "\n<h2").replace("</tr><", "</tr>\n<") + "\n"
