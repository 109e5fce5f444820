"""A screen's drawing as SVG that needs no stylesheet, which few programs but browsers can apply."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from boardlab.plots.svg.shapes import as_text, tag
from boardlab.ui.markup import Element

_PAINT = re.compile(r"--|fill|stroke|opacity|text-anchor|font-weight|font-size")
_OF_THE_PAGE = re.compile(r"aria-|data-|class$|style$|props$|role$|tabindex$")
#: One step of a selector, such as `rect.bl-cell[data-look="1"]`.
_STEP = re.compile(r'(\w*)((?:\.[\w-]+)*)(?:\[([\w-]+)="([^"]*)"\])?')
#: Every screen lies in the first, and a board in the second.
_AROUND = frozenset({".bl", ".bl-board", "svg"})


class _Rule(NamedTuple):
    weight: int
    #: What the element must have, and what its ancestors must have among them.
    own: frozenset[str]
    above: frozenset[str]
    paint: Mapping[str, str]


def styled(drawing: Sequence[Element | str], css: str) -> str:
    """Returns the elements as SVG, with the light theme's paint written on each."""
    rules = _rules(css)
    variables = _paint(rules, frozenset({".bl"}), frozenset())
    return "".join(_written(node, rules, _AROUND, variables) for node in drawing)


def _written(
    node: Element | str, rules: tuple[_Rule, ...], above: frozenset[str], known: Mapping[str, str]
) -> str:
    if isinstance(node, str):
        return as_text(node)
    name, given, children = node
    marks = {f".{one}" for one in given.get("class", "").split()}
    own = frozenset({name, *marks, *(f"{k}={v}" for k, v in given.items() if "data-" in k)})
    inline = _declarations(given.get("style", ""))
    paint = _paint(rules, own, above) | {k: v for k, v in inline.items() if _PAINT.match(k)}
    known = {**known, **{k: v for k, v in paint.items() if k.startswith("--")}}
    kept: dict[str, Any] = {k: v for k, v in given.items() if not _OF_THE_PAGE.match(k)} | paint
    if "transform" in inline:
        kept["transform"] = inline["transform"].replace("px", "")
    attributes = {k: _resolved(str(v), known) for k, v in kept.items() if not k.startswith("--")}
    return tag(name, *(_written(one, rules, above | own, known) for one in children), **attributes)


def _resolved(value: str, variables: Mapping[str, str]) -> str:
    """Returns the value with each `var(…)` replaced. A variable may stand for another."""
    return re.sub(
        r"var\((.*?)\)", lambda used: _resolved(variables.get(used[1], "none"), variables), value
    )


def _paint(rules: Sequence[_Rule], own: frozenset[str], above: frozenset[str]) -> dict[str, str]:
    matching = (rule for rule in rules if rule.own <= own and rule.above <= above)
    return {name: value for rule in matching for name, value in rule.paint.items()}


@lru_cache(maxsize=16)
def _rules(css: str) -> tuple[_Rule, ...]:
    """Returns those that paint, the weakest first. Any for a state, such as hover, is left out."""
    rules = []
    for selectors, block in re.findall(r"([^{}]+)\{([^{}]*)\}", re.sub(r"(?s)/\*.*?\*/", "", css)):
        paint = {name: v for name, v in _declarations(block).items() if _PAINT.match(name)}
        for selector in re.sub(r":where\(([^,]*?)\)", r"\1", selectors).split(","):
            steps = [_STEP.fullmatch(step) for step in selector.replace(">", " ").split()]
            if paint and steps and all(steps):
                *above, own = (_needs(step) for step in steps if step)
                weight = 10 * (selector.count(".") + selector.count("[")) + len(steps)
                rules.append(_Rule(weight, own, frozenset().union(*above), paint))
    return tuple(sorted(rules, key=lambda rule: rule.weight))


def _needs(step: re.Match[str]) -> frozenset[str]:
    name, classes, attribute, value = step.groups()
    marks = [name, *re.findall(r"\.[\w-]+", classes), attribute and f"{attribute}={value}"]
    return frozenset(filter(None, marks))


def _declarations(block: str) -> dict[str, str]:
    pairs = (declaration.partition(":") for declaration in block.split(";"))
    return {name.strip(): value.strip() for name, _, value in pairs if value}
