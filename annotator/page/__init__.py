"""A page as a tag tree. This package knows nothing of records or concepts."""

from annotator.page.facts import Page, read_page
from annotator.page.markup import Markup, parse_html, to_html
from annotator.page.tree import Node, Tree

__all__ = ["Markup", "Node", "Page", "Tree", "parse_html", "read_page", "to_html"]
