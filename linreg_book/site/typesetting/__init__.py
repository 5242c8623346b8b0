"""Formulas on the site: typeset by KaTeX or MathJax, and wrapped to fit a phone."""
