"""The HTML templates of the pages that a computer writes."""

from collections.abc import Callable

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from shortcutgen.common.resources import TEMPLATES


def html_layouts(folder: str, **filters: Callable[..., object]) -> Environment:
    """Every value is escaped, and a name that is not given is an error."""
    layouts = Environment(
        loader=FileSystemLoader(TEMPLATES / folder),
        autoescape=True,
        optimized=False,  # A page is rendered too few times to repay that.
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    layouts.filters.update(filters)
    return layouts
